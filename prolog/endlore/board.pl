:- module(endlore_board,
          [ man/4,                      % +Position, ?Color, ?Role, ?Square
            turn/2,                     % +Position, ?Color
            material/2,                 % +Position, ?Material
            attacks/3,                  % +Position, ?From, ?To
            in_check/1,                 % +Position
            checkmate/1,                % +Position
            stalemate/1,                % +Position
            square/3,                   % ?Square, ?File, ?Rank
            distance/3,                 % ?From, ?To, ?Steps
            make_position/3,            % +Men, +Turn, -Position
            reflection/2,               % +Position, -Image
            colors_swapped/2,           % +Position, -Swapped
            move/3,                     % +Position, ?Move, -Next
            unmove/3,                   % +Position, ?Move, -Previous
            mate/3,                     % +Position, +MostMoves, -Line
            print_board/1               % +Position
          ]).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(core).

/** <module> Men, squares and moves

Nothing here reads a table, and all of it works for any legal position of chess.
*/

%!  man(+Position, ?Color, ?Role, ?Square) is nondet.
%
%   A man stands on Square. Color is `white` or `black`, and Role is `king`, `queen`, `rook`,
%   `bishop`, `knight` or `pawn`.

man(Position, Color, Role, Square) :-
    may_be_one_of(color, [white, black], Color),
    may_be_one_of(role, [king, queen, rook, bishop, knight, pawn], Role),
    may_be_square(Square),
    native(men(Position), Men),
    matching_member(man(Color, Role, Square), Men).

%!  turn(+Position, ?Color) is semidet.
%
%   Color is to move.

turn(Position, Color) :-
    may_be_one_of(color, [white, black], Color),
    native(state(Position), state(Color, _, _)).

%!  material(+Position, ?Material) is semidet.
%
%   Material names the men, White's first, as in `'KPKR'`.

material(Position, Material) :-
    native(material(Position), Material).

%!  attacks(+Position, ?From, ?To) is nondet.
%
%   The man on From attacks or guards To, which may be empty. Pins do not count.

attacks(Position, From, To) :-
    native(attacks(Position, From, To), Pairs),
    matching_member(From-To, Pairs).

%!  in_check(+Position) is semidet.
%!  checkmate(+Position) is semidet.
%!  stalemate(+Position) is semidet.
%
%   The side to move is in check, is mated, or is stalemated.

in_check(Position) :-
    native(state(Position), state(_, true, _)).

checkmate(Position) :-
    native(state(Position), state(_, true, false)).

stalemate(Position) :-
    native(state(Position), state(_, false, false)).

%!  square(+Square, ?File, ?Rank) is semidet.
%!  square(-Square, ?File, ?Rank) is nondet.
%
%   File and Rank count from 1, so that `square(c2, 3, 2)`.
%
%   @error domain_error(square, Square) if it is not from `a1` to `h8`.

square(Square, File, Rank) :-
    var(Square),
    !,
    between(1, 8, Rank),
    between(1, 8, File),
    Letter is 0'a + File - 1,
    Digit is 0'0 + Rank,
    atom_codes(Square, [Letter, Digit]).
square(Square, File, Rank) :-
    atom(Square),
    atom_codes(Square, [Letter, Digit]),
    Letter >= 0'a, Letter =< 0'h,
    Digit >= 0'1, Digit =< 0'8,
    !,
    File is Letter - 0'a + 1,
    Rank is Digit - 0'0.
square(Square, _, _) :-
    must_be(atom, Square),
    domain_error(square, Square).

may_be_square(Square) :-
    (   var(Square)
    ->  true
    ;   square(Square, _, _)
    ).

%!  distance(+From, +To, ?Steps) is semidet.
%!  distance(?From, ?To, ?Steps) is nondet.
%
%   A king needs Steps moves between the two squares, on an empty board.

distance(From, To, Steps) :-
    square(From, FromFile, FromRank),
    square(To, ToFile, ToRank),
    Steps is max(abs(FromFile - ToFile), abs(FromRank - ToRank)).

%!  make_position(+Men, +Turn, -Position) is semidet.
%
%   Men is a list of `man(Color, Role, Square)`. Fails if they make no legal position with Turn to
%   move.

make_position(Men, Turn, Position) :-
    native(assembled(Men, Turn), [Position]).

%!  reflection(+Position, -Image) is multi.
%
%   Image is Position, or a reflection of it that has the same value: one of up to two with pawns,
%   and eight without.

reflection(Position, Image) :-
    native(reflections(Position), Images),
    matching_member(Image, Images).

%!  colors_swapped(+Position, -Swapped) is det.
%
%   The same game, with the armies exchanged and the board turned over.

colors_swapped(Position, Swapped) :-
    native(swapped(Position), Swapped).

%!  move(+Position, +Move, -Next) is semidet.
%!  move(+Position, -Move, -Next) is nondet.
%
%   The legal move Move leads to Next. A given Move may also be spelt as `g1f3`, or without its `+`.
%
%   @error domain_error(chess_move, Move) if it is not a move in any position, or is ambiguous.

move(Position, Move, Next) :-
    (   var(Move)
    ->  native(moves(Position), Pairs),
        matching_member(Move-Next, Pairs)
    ;   native(play(Position, Move), [_-Next])
    ).

%!  unmove(+Position, ?Move, -Previous) is nondet.
%
%   Move, in SAN, is legal in Previous and leads to Position. It may capture any man, or promote.
%   Previous has no more rights than that needs, and may itself have no previous position.

unmove(Position, Move, Previous) :-
    native(unmoves(Position), Pairs),
    matching_member(Move-Previous, Pairs).

%!  mate(+Position, +MostMoves, -Line) is semidet.
%
%   The side to move forces mate within MostMoves. Line is a shortest mate against the longest
%   defence. It is found by search.

mate(Position, MostMoves, Line) :-
    native(mates(Position, MostMoves), [Line]).

%!  print_board(+Position) is det.
%
%   Writes a diagram to the current output.

print_board(Position) :-
    native(diagram(Position), Text),
    write(Text).
