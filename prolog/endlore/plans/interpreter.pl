:- module(endlore_plan_interpreter,
          [ deliberate/3,               % +Limit, +Facts, -Known
            conclusion/3,               % +Known, -Result, -Proofs
            measure_failure/4,          % +Limit, +Plan, +Known0, -Known
            nodes_spent/2,              % +Known, -Nodes
            method/4                    % +Method, +Side, -Breadth, -Constraints
          ]).
:- use_module(library(aggregate)).
:- use_module(library(apply)).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module('../core').
:- use_module(facts).

/** <module> Applies the rules about plans until the result is proved

It knows no chess. Only a search makes a plan work, so no rule can lead to a wrong result.
*/

:- multifile endlore:plan_rule/3, endlore:plan_method/4.

most_plans(300).
most_free_moves(3).

%!  deliberate(+Limit, +Facts, -Known) is det.
%
%   Each round does all that the rules say to generate, modify or combine, and then the first thing
%   that they say to verify. Known has the newest fact first.

deliberate(Limit, Known0, Known) :-
    (   conclusion(Known0, unknown, _),
        nodes_spent(Known0, Spent),
        Spent < Limit,
        findall(Rule-Action, proposal(Known0, Rule, Action), Proposals),
        foldl(take_up, Proposals, Known0, Known1),
        endlore:plan_rule(_, Known1, verify(Plan)),
        allowance(Known1, Plan, Limit, Spent, Nodes)
    ->  verify(Plan, Nodes, Known1, Known2),
        deliberate(Limit, Known2, Known)
    ;   Known = Known0
    ).

proposal(Known, Rule, Action) :-
    member(Action, [generate(_), modify(_, _), combine(_, _)]),
    endlore:plan_rule(Rule, Known, Action).

take_up(Rule-Action, Known0, Known) :-
    outcome_of(Action, Plan, Parents),
    (   \+ memberchk(candidate(Plan, _, _), Known0),
        must_be_plan(Plan),
        aggregate_all(count, member(candidate(_, _, _), Known0), Count),
        most_plans(Most),
        Count < Most
    ->  Known = [candidate(Plan, Rule, Parents)|Known0]
    ;   Known = Known0
    ).

outcome_of(generate(Plan), Plan, []).
outcome_of(modify(plan(Side, Aim, Old), Method), plan(Side, Aim, Method), [plan(Side, Aim, Old)]).
outcome_of(combine(One, Other), plan(Side, Aim, both(First, Second)), [One, Other]) :-
    One = plan(Side, Aim, First),
    Other = plan(_, _, Second).

must_be_plan(Plan) :-
    must_be(ground, Plan),
    (   Plan = plan(Side, Aim, Method)
    ->  must_be_one_of(color, [white, black], Side),
        must_be_one_of(plan_aim, [win, hold], Aim),
        method(Method, Side, _, _)
    ;   type_error(plan, Plan)
    ).

%!  method(+Method, +Side, -Breadth, -Constraints) is det.

method(Method, Side, Breadth, Constraints) :-
    (   endlore:plan_method(Method, Side, Breadth, Constraints)
    ->  must_be(number, Breadth)
    ;   throw(error(existence_error(plan_method, Method), context(_, 'endlore:plan_method/4 has no clause for it')))
    ).

%   A first try gets a small share, so that one hard plan cannot starve the others. A second gets half
%   of what is left, and there is no third.

allowance(Known, Plan, Limit, Spent, Nodes) :-
    memberchk(candidate(Plan, _, _), Known),
    findall(Outcome, member(tried(Plan, Outcome, _, _), Known), Outcomes),
    (   Outcomes == []
    ->  Nodes is min(Limit - Spent, max(5000, Limit // 30))
    ;   Outcomes == [unfinished],
        Nodes is (Limit - Spent + 1) // 2
    ).

verify(Plan, Nodes, Known, [tried(Plan, Outcome, Spent, Line)|Known]) :-
    search(Known, Plan, 0, Nodes, trial(Outcome, Spent, Line)).

search(Known, plan(Side, Aim, Method), FreeMoves, Nodes, Trial) :-
    memberchk(position(Position), Known),
    method(Method, Side, _, Constraints),
    native(try_plan(Position, Side, Aim, Constraints, FreeMoves, Nodes), Trial).

%!  measure_failure(+Limit, +Plan, +Known0, -Known) is det.
%
%   Adds `short(Plan, Moves)` if the plan would work with so many free moves, and not with fewer.

measure_failure(Limit, Plan, Known0, Known) :-
    measure_failure(1, Limit, Plan, Known0, Known).

measure_failure(Moves, Limit, Plan, Known0, Known) :-
    nodes_spent(Known0, Spent),
    Nodes is min(Limit - Spent, 5000),
    search(Known0, Plan, Moves, Nodes, trial(Outcome, More, _)),
    Known1 = [measured(Plan, More)|Known0],
    (   Outcome == works
    ->  Known = [short(Plan, Moves)|Known1]
    ;   Outcome == fails,
        \+ most_free_moves(Moves)
    ->  Next is Moves + 1,
        measure_failure(Next, Limit, Plan, Known1, Known)
    ;   Known = Known1
    ).

%!  nodes_spent(+Known, -Nodes) is det.

nodes_spent(Known, Nodes) :-
    aggregate_all(sum(Spent), ( member(tried(_, _, Spent, _), Known) ; member(measured(_, Spent), Known) ), Nodes).

%!  conclusion(+Known, ?Result, -Proofs) is semidet.
%
%   Proofs has the plans that prove it: one for a win or a loss, and two for a draw.

conclusion(Known, Result, Proofs) :-
    memberchk(turn(Mover), Known),
    enemy(Mover, Enemy),
    (   works(Known, plan(Side, win, Method))
    ->  Proofs = [plan(Side, win, Method)],
        memberchk(Side-Found, [Mover-win, Enemy-loss])
    ;   findall(plan(Side, hold, Method),
                ( member(Side, [Mover, Enemy]), once(works(Known, plan(Side, hold, Method))) ),
                Holds),
        (   Holds = [_, _]
        ->  Found = draw, Proofs = Holds
        ;   Found = unknown, Proofs = []
        )
    ),
    Result = Found.

works(Known, Plan) :-
    member(tried(Plan, works, _, _), Known).
