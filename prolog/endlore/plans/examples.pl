:- module(endlore_plan_examples, [write_examples/1]).
:- use_module(library(apply)).
:- use_module(library(csv)).
:- use_module(library(lists)).
:- use_module(library(endlore)).
:- use_module(facts).

/** <module> The examples from which `patterns.pl` is induced

`docs/guide/plans.md` has the commands.
*/

%!  write_examples(+File) is det.
%
%   Writes the signs and the table's result of the same positions each time, as CSV.

write_examples(File) :-
    findall(Row,
            ( member(Pawns-Count, [[white]-3000, [white, black]-8000, [white, white]-2000, [white, white, black]-5000]),
              between(1, Count, Number),
              example(Pawns, Number, Row)
            ),
            Rows),
    Rows = [First|_],
    maplist(arg(1), First, Names),
    maplist(maplist(arg(2)), Rows, Values),
    maplist(compound_name_arguments_of(row), [Names|Values], Terms),
    csv_write_file(File, Terms).

compound_name_arguments_of(Name, Arguments, Term) :-
    compound_name_arguments(Term, Name, Arguments).

%   It fails where the squares that are drawn make no legal position.

example(Pawns, Number, Row) :-
    findall(Side-pawn, member(Side, Pawns), Kinds),
    foldl(placed, [white-king, black-king|Kinds], Men, Number, _),
    Parity is Number mod 2,
    nth0(Parity, [white, black], Turn),
    make_position(Men, Turn, Position),
    signs(Position, Values),
    result(Position, Result),
    append(Values, [endlore_outlook=Result], Row).

%   Lehmer's generator, since Prolog's own differs from one build to another.

placed(Side-Role, man(Side, Role, Square), Seed, Next) :-
    Next is Seed * 742938285 mod 2147483647,
    File is 1 + Next // 8 mod 8,
    Rank is 1 + Next // 64 mod 8,
    square(Square, File, Rank).
