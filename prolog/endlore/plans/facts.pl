:- module(endlore_plan_facts,
          [ first_facts/3,              % +Position, +HasPatterns, -Facts
            signs/2,                    % +Position, -Values
            enemy/2                     % ?Side, ?Enemy
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module('../board').
:- use_module('../core').
:- use_module(patterns, []).

/** <module> What is known of a pawn ending before any plan is tried
*/

enemy(white, black).
enemy(black, white).

%!  first_facts(+Position, +HasPatterns, -Facts) is det.

first_facts(Position, HasPatterns, [position(Position), turn(Mover)|Facts]) :-
    turn(Position, Mover),
    men_of(Position, Men),
    findall(Fact, fact_about(Men, Fact), Found),
    (   HasPatterns == true
    ->  signs_of(Men, Mover, Values),
        endlore_outlook_book:class(Values, Outlook),
        enemy(Mover, Enemy),
        memberchk(Outlook-Opposite, [win-loss, draw-draw, loss-win]),
        Expected = [expects(Mover, Outlook), expects(Enemy, Opposite)]
    ;   Expected = []
    ),
    sort(Found, Sorted),
    append(Sorted, Expected, Facts).

%   Each as `Role(Side, File/Rank)`, both from 1.

men_of(Position, Men) :-
    native(men(Position), Named),
    maplist(numbered, Named, Men).

numbered(man(Side, Role, Square), Man) :-
    square(Square, File, Rank),
    Man =.. [Role, Side, File/Rank].

fact_about(Men, Fact) :-
    member(pawn(Side, File/Rank), Men),
    nth1(File, [a, b, c, d, e, f, g, h], Letter),
    (   Fact = pawn(Side, Letter)
    ;   is_passed(Men, Side, File/Rank),
        Fact = passed(Side, Letter)
    ;   forward(Side, Step),
        Ahead is Rank + Step,
        \+ memberchk(pawn(_, File/Ahead), Men),
        Fact = mobile(Side, Letter)
    ).

is_passed(Men, Side, File/Rank) :-
    enemy(Side, Enemy),
    \+ ( member(pawn(Enemy, Other/Ahead), Men),
         abs(Other - File) =< 1,
         forward(Side, Step),
         (Ahead - Rank) * Step > 0
       ).

forward(white, 1).
forward(black, -1).

%!  signs(+Position, -Values) is det.
%
%   What the patterns go by, as a list of `Name=Value`. Those that start with `own_` are about the pawns
%   of the side to move.

signs(Position, Values) :-
    turn(Position, Mover),
    men_of(Position, Men),
    signs_of(Men, Mover, Values).

signs_of(Men, Mover, [pawn_lead=PawnLead, race_lead=RaceLead|Values]) :-
    enemy(Mover, Enemy),
    side_signs(Men, Mover, 0, Own),
    side_signs(Men, Enemy, 1, Theirs),
    difference(pawns, Own, Theirs, PawnLead),
    difference(free_run, Theirs, Own, RaceLead),
    maplist(prefixed(own_), Own, OwnValues),
    maplist(prefixed(enemy_), Theirs, TheirValues),
    append(OwnValues, TheirValues, Values).

difference(Name, One, Other, Difference) :-
    memberchk(Name=First, One),
    memberchk(Name=Second, Other),
    Difference is First - Second.

prefixed(Prefix, Name=Value, Whole=Value) :-
    atom_concat(Prefix, Name, Whole).

%   Delay is 1 for the side that is not to move.

side_signs(Men, Side, Delay, [pawns=Pawns, free_run=Run, key_lead=KeyLead, guard_lead=GuardLead]) :-
    enemy(Side, Enemy),
    memberchk(king(Side, King), Men),
    memberchk(king(Enemy, Other), Men),
    Kings = kings(King, Other, Delay),
    aggregate_all(count, member(pawn(Side, _), Men), Pawns),
    aggregate_all(min(Moves), ( Moves = 9 ; free_run(Men, Side, Kings, Moves) ), Run),
    aggregate_all(max(Lead), ( Lead = -9 ; key_square(Men, Side, Key), lead(Kings, Key, Lead) ), KeyLead),
    aggregate_all(max(Lead), ( Lead = -9 ; member(pawn(Side, Pawn), Men), lead(Kings, Pawn, Lead) ), GuardLead).

%   The moves that a passed pawn needs, if the enemy king is outside its square.

free_run(Men, Side, kings(_, Other, Delay), Moves) :-
    member(pawn(Side, File/Rank), Men),
    is_passed(Men, Side, File/Rank),
    memberchk(Side-Last, [white-8, black-1]),
    Moves is min(5, abs(Last - Rank)),
    steps(Other, File/Last, Steps),
    Steps - Delay > Moves.

%   Roughly: two ranks ahead of the pawn, and for a rook's pawn the square beside the corner.

key_square(Men, Side, Key) :-
    member(pawn(Side, File/Rank), Men),
    (   memberchk(File-Beside, [1-2, 8-7])
    ->  memberchk(Side-Key, [white-(Beside/7), black-(Beside/2)])
    ;   forward(Side, Step),
        Ahead is max(2, min(7, Rank + 2 * Step)),
        between(-1, 1, Shift),
        Beside is File + Shift,
        Key = Beside/Ahead
    ).

lead(kings(King, Other, Delay), Square, Lead) :-
    steps(King, Square, Own),
    steps(Other, Square, Theirs),
    Lead is Theirs - Own - Delay.

steps(File/Rank, OtherFile/OtherRank, Steps) :-
    Steps is max(abs(File - OtherFile), abs(Rank - OtherRank)).
