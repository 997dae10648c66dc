:- module(endlore_values,
          [ result/2,                   % +Position, -Result
            depth/3,                    % +Position, +Metric, -Plies
            best_move/2,                % +Position, ?Move
            best_move/3,                % +Position, +Metric, ?Move
            best_line/3,                % +Position, +Metric, -Moves
            zugzwang/1,                 % +Position
            verdict/3,                  % +Position, +Move, -Verdict
            explain_position/1,         % +Position
            explain_move/2              % +Position, +Move
          ]).
:- use_module(library(lists)).
:- use_module(core).

/** <module> What the tables say of one position

Each predicate has these errors:

  - `domain_error(table_position, Position)` if it has too many men, or a right to castle
  - `resource_error(endlore_table)` if its table is damaged, or cannot be made
  - `permission_error(read, endlore_table, attribute)` within an attribute
*/

%!  result(+Position, -Result) is det.
%
%   Result is `win`, `draw` or `loss`, with best play and no fifty-move rule.

result(Position, Result) :-
    tables(Tables),
    native(value(Tables, Position, dtc), value(Result, _, _)).

%!  depth(+Position, +Metric, -Plies) is det.
%
%   Plies is the length of the win or loss, or 0 for a draw. Metric is `dtc`, `dtm` or `dtz`.

depth(Position, Metric, Plies) :-
    tables(Metric, Tables),
    native(value(Tables, Position, Metric), value(_, Plies, _)).

%!  best_move(+Position, ?Move) is nondet.
%!  best_move(+Position, +Metric, ?Move) is nondet.
%
%   Move keeps the result, and is the quickest win or the longest defence by Metric, which is `dtc`
%   by default. In a draw, every move that holds it is best.

best_move(Position, Move) :-
    best_move(Position, dtc, Move).

best_move(Position, Metric, Move) :-
    tables(Metric, Tables),
    native(best_moves(Tables, Position, Metric), Moves),
    (   var(Move)
    ->  member(Move, Moves)
    ;   native(play(Position, Move), [Usual-_]),
        memberchk(Usual, Moves)
    ).

%!  best_line(+Position, +Metric, -Moves) is det.
%
%   Best play to mate. A drawn line ends at stalemate, bare kings, a repetition or twenty moves.

best_line(Position, Metric, Moves) :-
    tables(Metric, Tables),
    native(best_line(Tables, Position, Metric), Moves).

%!  zugzwang(+Position) is semidet.
%
%   The side to move would get a better result if it could pass. The zugzwang is then reciprocal.

zugzwang(Position) :-
    tables(Tables),
    native(zugzwang(Tables, Position, dtc), true).

%!  verdict(+Position, +Move, -Verdict) is det.
%
%   Verdict is `optimal`, `correct`, `slow` or `incorrect`, as `endlore explain` judges Move.
%
%   @error domain_error(chess_move, Move) if it cannot be played.

verdict(Position, Move, Verdict) :-
    explanation(Position, [Move], Verdict-_).

%!  explain_position(+Position) is det.
%!  explain_move(+Position, +Move) is det.
%
%   Writes what `endlore explain` says to the current output.

explain_position(Position) :-
    explanation(Position, [], _-Text),
    write(Text).

explain_move(Position, Move) :-
    explanation(Position, [Move], _-Text),
    write(Text).

explanation(Position, Moves, Explanation) :-
    tables(Tables),
    native(explanation(Tables, Position, dtc, Moves), Explanation).

tables(Metric, Tables) :-
    must_be_one_of(metric, [dtc, dtm, dtz], Metric),
    tables(Tables).
