:- module(endlore_plans,
          [ plan/2,                     % +Position, -Reasoning
            plan/3,                     % +Position, +Options, -Reasoning
            reasoning_about/3           % +Position, +Options, -Reasoning
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(option)).
:- use_module(board).
:- use_module(core).
:- use_module(plans/facts).
:- use_module(plans/interpreter).
:- use_module(plans/rules, []).
:- use_module(plans/story).

/** <module> Reasoning about plans in pawn endings

Nothing here reads a table. The rules are in `plans/rules.pl`, which says how to add your own.
*/

%!  plan(+Position, -Reasoning) is det.
%!  plan(+Position, +Options, -Reasoning) is det.
%
%   Does what `endlore plan` does. Reasoning is `reasoning(Result, Move, Nodes, Plans, Text)`. Result
%   is `win`, `draw`, `loss` or `unknown`. Move keeps it, and is `none` if it is unknown or the game is
%   over. Plans has those that were tried, in order, each as
%   `tried(plan(Side, Aim, Method), Rule, Outcome, Nodes, Line)`; Outcome is `works`, `fails` or
%   `unfinished`. Options:
%
%     - max_nodes(+Count)
%       300,000 by default.
%     - patterns(+Boolean)
%       With `false`, the induced patterns do not say which plans to try first.
%
%   @error domain_error(pawn_ending, Position) if it has a piece, or more than ten men.

plan(Position, Reasoning) :-
    plan(Position, [], Reasoning).

plan(Position, Options, Reasoning) :-
    check_options(plan_option, [max_nodes(between(1, 100_000_000)), patterns(boolean)], Options),
    native(pawn_ending(Position), Fen),
    reasoning_about(Fen, Options, Found),
    Reasoning = Found.

%!  reasoning_about(+Position, +Options, -Reasoning) is det.
%
%   The same with no checks, so that it may follow a promotion.

reasoning_about(Position, _, reasoning(Result, none, 0, [], Text)) :-
    (   checkmate(Position)
    ->  Result = loss, Text = "It is mate."
    ;   stalemate(Position)
    ->  Result = draw, Text = "It is stalemate."
    ),
    !.
reasoning_about(Position, Options, reasoning(Result, Move, Nodes, Plans, Text)) :-
    option(max_nodes(Limit), Options, 300_000),
    option(patterns(HasPatterns), Options, true),
    first_facts(Position, HasPatterns, Facts),
    without_tables(deliberate(Limit, Facts, Known)),
    conclusion(Known, Result, Proofs),
    key_move(Known, Proofs, Move),
    plans_to_tell(Known, Proofs, Told),
    foldl(measure_failure(Limit), Told, Known, Measured),
    nodes_spent(Measured, Nodes),
    story(Measured, Result, Move, Proofs, Text),
    reverse(Known, InOrder),
    findall(tried(Plan, Rule, Outcome, Spent, Line),
            ( member(tried(Plan, Outcome, Spent, line(Line, _, _, _)), InOrder),
              memberchk(candidate(Plan, Rule, _), Known)
            ),
            Plans).

%   A draw has two proofs, and only the mover's own vouches for its first move.

key_move(Known, Proofs, Move) :-
    memberchk(turn(Mover), Known),
    (   ( Proofs = [Plan] ; member(Plan, Proofs), Plan = plan(Mover, _, _) )
    ->  memberchk(tried(Plan, works, _, line([Move|_], _, _, _)), Known)
    ;   Move = none
    ).
