:- module(endlore, []).
:- reexport(endlore/board).
:- reexport(endlore/values).
:- reexport(endlore/attributes, except([lexicon/1, adopt_concepts/1, tests_text/2, declared_json/1])).
:- reexport(endlore/search).
:- reexport(endlore/theory).
:- reexport(endlore/books).
:- reexport(endlore/learning).
:- reexport(endlore/teaching).
:- reexport(endlore/plans, except([reasoning_about/3])).

/** <module> Chess endings: their values, attributes and rule books

A position is FEN or EPD text: an atom, a string or a list of codes. Those that the library gives are
FEN atoms. Moves are SAN atoms, squares are atoms such as `e4`, and a material is text such as
`'KPKR'`. Values speak for the side to move.

Tables are kept in `$ENDLORE_TABLES`, or else in the XDG cache, and a missing one of up to five men is solved
on first use. `ENDLORE_NO_SOLVE=1` forbids that, and `ENDLORE_THREADS` limits the threads that do it.

Every predicate that takes a position raises `domain_error(chess_position, Text)` if the text is not
a legal one. The context of an error has a message that names the cause. All predicates are safe
from several threads, and those that take long can be interrupted.

The predicates are documented in the modules that this one gathers. Only this one is public.
*/
