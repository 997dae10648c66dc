:- module(endlore_values,
          [ result/2,                   % +Position, -Result
            depth/3,                    % +Position, +Metric, -Plies
            best_move/2,                % +Position, ?Move
            best_move/3,                % +Position, +Metric, ?Move
            best_line/3,                % +Position, +Metric, -Moves
            zugzwang/1,                 % +Position
            what_if/3,                  % +Position, +Rule, -Result
            zone/4,                     % +Position, +Man, ?Square, ?Result
            game_result/2,              % +Game, -Result
            recommended_move/2,         % +Game, -Move
            verdict/3,                  % +Game, +Move, -Verdict
            idea/2,                     % +Game, ?Idea
            idea/3,                     % +Game, +Move, ?Idea
            study/3,                    % +Position, +Solution, -Report
            study/4,                    % +Position, +Solution, -Report, +Options
            explain_position/1,         % +Game
            explain_position/2,         % +Game, +Options
            explain_move/2              % +Game, +Move
          ]).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(library(option)).
:- use_module(core).

/** <module> What the tables say of one position

A Game is a position, with the counter of its FEN, or `game(Position, Moves)` for the game after those
moves. It is judged by the laws of chess, and has a value beyond the tables where its moves decide one.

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

%!  what_if(+Position, +Rule, -Result) is det.
%
%   As result/2, with one rule of chess changed. Rule is `'stalemate-loses'`, `'white-may-pass'`,
%   `'black-may-pass'`, `'white-queens-only'` or `'black-queens-only'`.

what_if(Position, Rule, Result) :-
    tables(Tables),
    native(value(Tables, Position, what_if(Rule)), value(Result, _, _)).

%!  zone(+Position, +Man, ?Square, ?Result) is nondet.
%
%   The side to move has Result if the man who stands on the square Man stands on Square instead.
%
%   @error domain_error(occupied_square, Man) if no man stands there.

zone(Position, Man, Square, Result) :-
    may_be_one_of(result, [win, draw, loss], Result),
    tables(Tables),
    native(zone(Tables, Position, dtc, Man), Pairs),
    matching_member(Square-Result, Pairs).

%!  game_result(+Game, -Result) is det.
%
%   As result/2, but the fifty-move rule and a third repetition draw.

game_result(Game, Result) :-
    ruling(Game, Result-_).

%!  recommended_move(+Game, -Move) is semidet.
%
%   Move is the one that `endlore explain` and the hints choose. It fails if there is no legal move.

recommended_move(Game, Move) :-
    ruling(Game, _-[Move]).

ruling(Game, Ruling) :-
    start_and_moves(Game, Start, Played),
    tables(Tables),
    native(ruling(Tables, Start, Played), Ruling).

start_and_moves(Game, Start, Played) :-
    (   nonvar(Game),
        Game = game(Start, Played)
    ->  must_be(list, Played)
    ;   Start = Game,
        Played = []
    ).

%!  verdict(+Game, +Move, -Verdict) is det.
%
%   Verdict is `optimal`, `correct`, `slow` or `incorrect`, as `endlore explain` judges Move.
%
%   @error domain_error(chess_move, Move) if it cannot be played.

verdict(Game, Move, Verdict) :-
    explanation(Game, [Move], explanation(Verdict, _, _)).

%!  idea(+Game, ?Idea) is nondet.
%!  idea(+Game, +Move, ?Idea) is nondet.
%
%   The explanation of Game, or of Move in it, uses Idea, such as `opposition` or `'key-square'`.

idea(Game, Idea) :-
    explanation(Game, [], explanation(_, Ideas, _)),
    matching_member(Idea, Ideas).

idea(Game, Move, Idea) :-
    explanation(Game, [Move], explanation(_, Ideas, _)),
    matching_member(Idea, Ideas).

%!  study(+Position, +Solution, -Report) is det.
%!  study(+Position, +Solution, -Report, +Options) is det.
%
%   Checks a study, as `endlore study` does. Solution is a list of moves, or the moves of PGN as text,
%   with any variations. Options are `stipulation(win)` or `stipulation(draw)`, and `fifty_moves(true)`.
%   Report is a list of these, in which a Line is a list of moves that ends with the one concerned:
%
%     - sound(Boolean), stipulation(Result), ideas(Ideas)
%     - findings(Pairs)
%       Each is `Kind-Line`, where Kind is `bust`, `cook`, `dual`, `'minor-dual'`, `transposition` or
%       `'waste-of-time'`.
%     - unique(Lines), zugzwangs(Lines), unchecked(Lines)
%
%   @error domain_error(study, Solution) if it cannot be played.

study(Position, Solution, Report) :-
    study(Position, Solution, Report, []).

study(Position, Solution, Report, Options) :-
    must_be(list, Options),
    forall(member(stipulation(Goal), Options), must_be_one_of(stipulation, [win, draw], Goal)),
    forall(member(fifty_moves(Flag), Options), must_be(boolean, Flag)),
    (   is_list(Solution)
    ->  atomic_list_concat(Solution, ' ', Text)
    ;   Text = Solution
    ),
    tables(Tables),
    native(study(Tables, Position, Text, Options), Report).

%!  explain_position(+Game) is det.
%!  explain_position(+Game, +Options) is det.
%!  explain_move(+Game, +Move) is det.
%
%   Writes what `endlore explain` says to the current output. The option `rules(true)` adds the
%   reasoning of the rule books.

explain_position(Game) :-
    explain_position(Game, []).

explain_position(Game, Options) :-
    option(rules(Cites), Options, false),
    must_be(boolean, Cites),
    explanation(Game, [], Cites, explanation(_, _, Text)),
    write(Text).

explain_move(Game, Move) :-
    explanation(Game, [Move], explanation(_, _, Text)),
    write(Text).

explanation(Game, Moves, Explanation) :-
    explanation(Game, Moves, false, Explanation).

explanation(Game, Moves, Cites, Explanation) :-
    start_and_moves(Game, Start, Played),
    tables(Tables),
    native(explanation(Tables, Start, Played, Moves, Cites), Explanation).

tables(Metric, Tables) :-
    must_be_one_of(metric, [dtc, dtm, dtz], Metric),
    tables(Tables).
