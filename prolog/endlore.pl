:- module(endlore,
          [ result/2,                   % +Position, -Result
            depth/3,                    % +Position, +Metric, -Plies
            attribute/3,                % +Position, ?Name, ?Value
            load_book/2,                % +NameOrFile, -Book
            book_rule/3,                % +Book, ?Concept, -Body
            classify/3                  % +Book, +Position, -Class
          ]).
:- use_module(library(error)).
:- use_module(library(lists)).

/** <module> Chess endings: their values, attributes and rule books

A position is FEN or EPD text: an atom, a string or a list of codes. Values speak for the side to
move.

Tables are kept in `$ENDLORE_TABLES`, or else in the XDG cache, and a missing one is solved on first
use. `ENDLORE_NO_SOLVE=1` forbids that, and `ENDLORE_THREADS` limits the threads that do it.

Every predicate that takes a position raises `domain_error(chess_position, Text)` if the text is not
a legal one. The context of an error has a message that names the cause.
*/

:- prolog_load_context(directory, Directory),
   directory_file_path(Directory, endlore4pl, Library),
   use_foreign_library(Library).

%!  result(+Position, -Result) is det.
%
%   Result is `win`, `draw` or `loss`, with best play and no fifty-move rule.
%
%   @error domain_error(table_position, Position) if it has too many men, or a right to castle.
%   @error resource_error(endlore_table) if its table is damaged, or cannot be made.

result(Position, Result) :-
    tables(Tables),
    table_value(Tables, Position, dtc, Result-_).

%!  depth(+Position, +Metric, -Plies) is det.
%
%   Plies is the length of the win or loss, or 0 for a draw. Metric is `dtc`, `dtm` or `dtz`. The
%   errors are those of result/2.

depth(Position, Metric, Plies) :-
    must_be(atom, Metric),
    (   memberchk(Metric, [dtc, dtm, dtz])
    ->  tables(Tables),
        table_value(Tables, Position, Metric, _-Plies)
    ;   domain_error(metric, Metric)
    ).

%!  attribute(+Position, +Name, ?Value) is semidet.
%!  attribute(+Position, -Name, ?Value) is nondet.
%
%   The attribute Name of Position has Value: an integer, `yes`, `no` or another atom. No table is
%   read. `endlore attributes MATERIAL` lists the names.
%
%   @error domain_error(attribute, Name) if the material has no such attribute.

attribute(Position, Name, Value) :-
    (   var(Name)
    ->  true
    ;   must_be(atom, Name)
    ),
    attribute_pairs(Position, Name, Pairs),
    member(Name-Value, Pairs).

%!  load_book(+NameOrFile, -Book) is det.
%
%   Book is a handle on a rule book: a file, or one that ships, such as `'KPKR'`.
%
%   @error domain_error(rule_book, NameOrFile) if there is none, or the file is not one.

load_book(NameOrFile, Book) :-
    must_be(var, Book),
    open_book(NameOrFile, Book).

%!  book_rule(+Book, +Concept, -Body) is semidet.
%!  book_rule(+Book, -Concept, -Body) is multi.
%
%   Body defines Concept. The top concept comes first, and is `cases(Pairs, Otherwise)`, where Pairs
%   is a list of `Class-concept(Name)`; it is called `result` if the book has one top rule. Any other body is one of:
%
%     - `all(Bodies)`, `any(Bodies)` or `none(Bodies)`
%     - `concept(Name)`
%     - `Attribute = Value` or `Attribute \= Value`
%     - `Attribute >= Low`, `Attribute =< High` or `between(Low, High, Attribute)`

book_rule(Book, Concept, Body) :-
    rule_pairs(Book, Pairs),
    (   var(Concept)
    ->  member(Concept-Body, Pairs)
    ;   memberchk(Concept-Body, Pairs)
    ).

%!  classify(+Book, +Position, -Class) is det.
%
%   Class is what Book says of Position, such as `'white-wins'`, `draw` or `'black-wins'`. The
%   colours may be either way round. No table is read.
%
%   @error domain_error(book_position, Position) if the book is about another ending.

classify(Book, Position, Class) :-
    book_class(Book, Position, Class).

%!  tables(-Tables) is det.
%
%   All threads share one handle for as long as the environment stays the same.

:- dynamic opened/2.
:- volatile opened/2.

tables(Tables) :-
    setting_text('ENDLORE_TABLES', '', Directory),
    setting_text('ENDLORE_NO_SOLVE', '0', NoSolve),
    setting_text('ENDLORE_THREADS', '0', Threads),
    with_mutex(endlore, tables(settings(Directory, NoSolve, Threads), Tables)).

tables(Settings, Tables) :-
    opened(Settings, Tables),
    !.
tables(Settings, Tables) :-
    Settings = settings(Directory, NoSolve, ThreadsText),
    (   NoSolve == '0'
    ->  Solves = true
    ;   Solves = false
    ),
    (   atom_number(ThreadsText, Threads)
    ->  must_be(between(0, 1024), Threads)
    ;   domain_error('ENDLORE_THREADS', ThreadsText)
    ),
    open_tables(Directory, Solves, Threads, Tables),
    retractall(opened(_, _)),
    assertz(opened(Settings, Tables)).

setting_text(Name, Default, Value) :-
    (   getenv(Name, Found),
        Found \== ''
    ->  Value = Found
    ;   Value = Default
    ).
