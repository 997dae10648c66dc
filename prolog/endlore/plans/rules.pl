:- module(endlore_plan_rules, []).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(facts).
:- use_module(interpreter, [method/4]).

/** <module> The rules about plans

Add your own as further clauses of the three predicates below. A plan is `plan(Side, Aim, Method)`,
where Aim is `win` or `hold`.
*/

:- multifile endlore:plan_rule/3, endlore:plan_method/4, endlore:plan_words/2.

%!  endlore:plan_rule(?Name, +Known, +Action) is nondet.
%
%   If the body matches what is known, do Action: `generate(Plan)`, `modify(Plan, NewMethod)`,
%   `combine(Plan, OtherPlan)` or `verify(Plan)`. Known is a list of these:
%
%     - position(Fen), turn(Side)
%     - pawn(Side, File), passed(Side, File), mobile(Side, File)
%       A file is a letter. A pawn is mobile if no pawn stands just in front of it.
%     - expects(Side, Result)
%       What the induced patterns say.
%     - candidate(Plan, Rule, Parents)
%     - tried(Plan, Outcome, Nodes, line(Moves, Text, Events, Ending))
%       The line is the refutation, if Outcome is `fails`. Its Events are `takes(Side, File)` and
%       `queens(Side, File)`.

endlore:plan_rule(passed_pawn, Known, generate(plan(Side, win, run(File)))) :-
    member(passed(Side, File), Known).
endlore:plan_rule(pawn_to_win, Known, generate(plan(Side, win, take(File)))) :-
    enemy_pawn(Known, Side, File),
    memberchk(pawn(Side, _), Known).
endlore:plan_rule(pawns_abreast, Known, generate(plan(Side, Aim, breakthrough(Files)))) :-
    member(Side, [white, black]),
    neighbours(Known, Side, Files),
    once(( member(File, Files), \+ memberchk(passed(Side, File), Known) )),
    member(Aim, [win, hold]).
endlore:plan_rule(enemy_passed_pawn, Known, generate(plan(Side, hold, catch(File)))) :-
    member(passed(Enemy, File), Known),
    enemy(Side, Enemy).
endlore:plan_rule(counterplay, Known, generate(plan(Side, hold, escort(File)))) :-
    member(passed(Side, File), Known),
    once(enemy_pawn(Known, Side, _)).
endlore:plan_rule(blocked_pawns, Known, generate(plan(Side, hold, Method))) :-
    enemy_pawn(Known, Side, File),
    enemy(Side, Enemy),
    \+ memberchk(passed(Enemy, File), Known),
    member(Method, [take(File), block(File)]).
endlore:plan_rule(pawn_to_keep, Known, generate(plan(Side, hold, guard(File)))) :-
    member(pawn(Side, File), Known),
    \+ memberchk(passed(Side, File), Known).
endlore:plan_rule(no_danger, Known, generate(plan(Side, hold, wait))) :-
    enemy(Side, _),
    \+ enemy_pawn(Known, Side, _).
endlore:plan_rule(last_resort, _, generate(plan(Side, Aim, manoeuvre))) :-
    enemy(Side, _),
    member(Aim, [win, hold]).

endlore:plan_rule(pawn_is_caught, Known, modify(plan(Side, win, run(File)), escort(File))) :-
    refuted(Known, plan(Side, win, run(File)), _).
endlore:plan_rule(king_is_kept_out, Known, modify(plan(Side, win, escort(File)), outflank(File))) :-
    refuted(Known, plan(Side, win, escort(File)), []).
endlore:plan_rule(catching_is_not_enough, Known, modify(plan(Side, hold, catch(File)), block(File))) :-
    refuted(Known, plan(Side, hold, catch(File)), _).
endlore:plan_rule(short_of_a_move, Known, modify(plan(Side, Aim, Method), tempo(Method))) :-
    refuted(Known, plan(Side, Aim, Method), _),
    memberchk(Method, [outflank(_), take(_), block(_), guard(_)]),
    once(( member(mobile(Side, File), Known), Method \= outflank(File) )).
endlore:plan_rule(enemy_queens_first, Known, modify(plan(Side, win, Method), both(Method, catch(File)))) :-
    refuted(Known, plan(Side, win, Method), Events),
    Method = escort(_),
    enemy(Side, Enemy),
    memberchk(queens(Enemy, File), Events).

endlore:plan_rule(two_aims, Known, combine(plan(Side, hold, One), plan(Side, hold, Other))) :-
    refuted(Known, plan(Side, hold, One), _),
    memberchk(One, [catch(_), take(_)]),
    refuted(Known, plan(Side, hold, Other), _),
    ( memberchk(Other, [escort(_), guard(_)]) ; Other = catch(_), One = catch(_), One @< Other ).
endlore:plan_rule(two_threats, Known, combine(plan(Side, win, escort(File)), plan(Side, win, Other))) :-
    refuted(Known, plan(Side, win, escort(File)), _),
    refuted(Known, plan(Side, win, Other), _),
    ( Other = take(_) ; Other = escort(Second), File @< Second ).

endlore:plan_rule(most_promising, Known, verify(Plan)) :-
    reverse(Known, InOrder),
    findall(Cost-Candidate, ( member(candidate(Candidate, _, _), InOrder), cost(Known, Candidate, Cost) ), Costed),
    keysort(Costed, Sorted),
    member(_-Plan, Sorted).

refuted(Known, Plan, Events) :-
    member(tried(Plan, fails, _, line(_, _, Events, _)), Known).

enemy_pawn(Known, Side, File) :-
    member(pawn(Enemy, File), Known),
    enemy(Side, Enemy).

%   A longest run of two or more files on which he has pawns.

neighbours(Known, Side, Files) :-
    append([Before, Files, After], [a, b, c, d, e, f, g, h]),
    Files = [_, _|_],
    forall(member(File, Files), memberchk(pawn(Side, File), Known)),
    \+ ( ( last(Before, Next) ; After = [Next|_] ), memberchk(pawn(Side, Next), Known) ).

%   Narrow plans come first, and those for the result that is expected. It fails for a plan that is
%   done with, or whose aim is settled.

cost(Known, plan(Side, Aim, Method), Cost) :-
    enemy(Side, Enemy),
    memberchk(Aim-Holder, [hold-Side, win-Enemy]),
    \+ memberchk(tried(plan(Holder, hold, _), works, _, _), Known),
    (   memberchk(tried(plan(Side, Aim, Method), Outcome, _, _), Known)
    ->  Outcome == unfinished, Delay = 20
    ;   Delay = 0
    ),
    method(Method, Side, Breadth, _),
    (   memberchk(expects(Side, Result), Known),
        \+ memberchk(Aim-Result, [win-win, hold-draw]),
        Breadth > 0
    ->  Doubt = 4
    ;   Doubt = 0
    ),
    Cost is Breadth + Doubt + Delay.

%!  endlore:plan_method(+Method, +Side, -Breadth, -Constraints) is semidet.
%
%   The method allows each move that meets one of Constraints. Breadth says how soon to try it: 1 for a
%   method that leaves little choice, up to 7. A constraint is one of these:
%
%     - push(File)
%       A move of his pawn on that file, or on `any`.
%     - toward(Place), near(Place, Steps)
%       A move of his king that brings it nearer to the place, or ends within so many steps of it.
%     - king
%       Any move of his king.
%     - later(Constraint)
%       That one, once a man has been taken.
%
%   A place is `square(Square)`; or `pawn(Side, File)`, or that pawn's `front(Side, File)`,
%   `queening(Side, File)` or `key(Side, File)` squares.

endlore:plan_method(wait, _, 0, [king, push(any)]).
endlore:plan_method(run(File), _, 1, [push(File), later(push(any))]).
endlore:plan_method(breakthrough(Files), _, 1, [later(push(any))|Pushes]) :-
    findall(push(File), member(File, Files), Pushes).
endlore:plan_method(catch(File), Side, 1,
                    [toward(front(Enemy, File)), toward(queening(Enemy, File)), near(pawn(Enemy, File), 1)|Return]) :-
    enemy(Side, Enemy),
    return(Return).
endlore:plan_method(escort(File), Side, 2, [push(File), toward(key(Side, File)), toward(pawn(Side, File)),
                                            later(push(any)), later(toward(key(Side, any)))]).
endlore:plan_method(take(File), Side, 2, [toward(pawn(Enemy, File)), near(pawn(Enemy, File), 1)|Return]) :-
    enemy(Side, Enemy),
    return(Return).
endlore:plan_method(guard(File), Side, 3, [toward(pawn(Side, File)), near(pawn(Side, File), 2)|Return]) :-
    return(Return).
endlore:plan_method(block(File), Side, 3,
                    [toward(key(Enemy, File)), near(key(Enemy, File), 1), near(front(Enemy, File), 2)|Return]) :-
    enemy(Side, Enemy),
    return(Return).
endlore:plan_method(outflank(File), Side, 3, [near(key(Side, File), 2)|Escort]) :-
    method(escort(File), Side, _, Escort).
endlore:plan_method(tempo(Method), Side, 4, [push(any)|Constraints]) :-
    method(Method, Side, _, Constraints).
endlore:plan_method(both(One, Other), Side, Breadth, Constraints) :-
    method(One, Side, First, Some),
    method(Other, Side, Second, More),
    Breadth is max(First, Second) + 0.5,
    append(Some, More, Constraints).
endlore:plan_method(manoeuvre, _, 6, [king, push(any)]).

%   After a capture he comes back, and does whatever is left to do.

return([later(king), later(push(any))]).

%!  endlore:plan_words(+Method, -Words) is semidet.
%
%   Words name the method, as the subject of a sentence.

endlore:plan_words(Method, Words) :-
    memberchk(Method-Pattern,
              [ run(File)-"running with his ~w-pawn",
                escort(File)-"escorting his own ~w-pawn",
                outflank(File)-"manoeuvring for a key square of his ~w-pawn",
                catch(File)-"catching the ~w-pawn",
                take(File)-"going for the ~w-pawn",
                block(File)-"keeping his king in front of the ~w-pawn",
                guard(File)-"staying by his own ~w-pawn"
              ]),
    format(string(Words), Pattern, [File]).
endlore:plan_words(breakthrough(Files), Words) :-
    append(Others, [Last], Files),
    atomic_list_concat(Others, '-, ', Listed),
    format(string(Words), "breaking through with his ~w- and ~w-pawns", [Listed, Last]).
endlore:plan_words(tempo(Method), Words) :-
    endlore:plan_words(Method, Plain),
    format(string(Words), "~w, with a pawn move in hand,", [Plain]).
endlore:plan_words(both(One, Other), Words) :-
    endlore:plan_words(One, First),
    endlore:plan_words(Other, Second),
    format(string(Words), "~w and ~w at once", [First, Second]).
endlore:plan_words(manoeuvre, "free play with king and pawns").
endlore:plan_words(wait, "waiting").
