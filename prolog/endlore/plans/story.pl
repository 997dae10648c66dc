:- module(endlore_plan_story,
          [ plans_to_tell/3,            % +Known, +Proofs, -Plans
            story/5,                    % +Known, +Result, +Move, +Proofs, -Text
            words_for/2                 % +Method, -Words
          ]).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(solution_sequences)).
:- use_module('../core').
:- use_module(facts).
:- use_module(interpreter).

/** <module> The trace of the reasoning, in English
*/

:- multifile endlore:plan_words/2.

%!  plans_to_tell(+Known, +Proofs, -Plans) is det.
%
%   The plans that fail, and that the story tells.

plans_to_tell(Known, Proofs, Plans) :-
    maplist(failures_before(Known), Proofs, Lists),
    append(Lists, Plans).

%   The two that it combines. Or else the first simple ones that he would think of, if they start with
%   another move and cost a pawn or the race.

failures_before(Known, Plan, Failures) :-
    memberchk(candidate(Plan, _, [One, Other]), Known),
    !,
    include(has_failed(Known), [One, Other], Failures).
failures_before(Known, Plan, Failures) :-
    Plan = plan(Side, Aim, _),
    enemy(Side, Enemy),
    memberchk(tried(Plan, works, _, line([Key|_], _, _, _)), Known),
    reverse(Known, InOrder),
    findall(plan(Side, Aim, Method),
            limit(2, ( memberchk(turn(Side), Known),
                       member(tried(plan(Side, Aim, Method), fails, _, line([Move|_], _, Events, _)), InOrder),
                       Move \== Key,
                       once(( member(Event, Events), arg(1, Event, Enemy) )),
                       method(Method, Side, Breadth, _),
                       Breadth =< 2
                     )),
            Failures).

has_failed(Known, Plan) :-
    memberchk(tried(Plan, fails, _, _), Known).

%!  story(+Known, +Result, +Move, +Proofs, -Text) is det.
%
%   The verdict, and a paragraph for each side that needs a plan.

story(Known, Result, Move, Proofs, Text) :-
    memberchk(turn(Mover), Known),
    verdict(Result, Known, Mover, Move, Verdict),
    (   Result == unknown
    ->  findall(plan(Side, hold, Method), member(tried(plan(Side, hold, Method), works, _, _), Known), Shown)
    ;   Shown = Proofs
    ),
    findall(Paragraph,
            ( member(Proof, Shown), Proof \= plan(_, _, wait), account(Known, Proof, Paragraph) ),
            Paragraphs),
    atomic_list_concat([Verdict|Paragraphs], '\n', Atom),
    atom_string(Atom, Text).

verdict(win, _, Mover, Move, Text) :-
    sentence("~w wins with ~w.", [Mover, Move], Text).
verdict(loss, _, Mover, _, Text) :-
    enemy(Mover, Enemy),
    capitalised(Mover, Name),
    sentence("~w wins, whatever ~w plays.", [Enemy, Name], Text).
verdict(draw, Known, Mover, Move, Text) :-
    capitalised(Mover, Name),
    (   memberchk(tried(plan(Mover, hold, wait), works, _, _), Known)
    ->  Text = "It is a draw."
    ;   sentence("It is a draw: ~w holds with ~w.", [Name, Move], Text)
    ).
verdict(unknown, Known, _, _, Text) :-
    (   memberchk(tried(_, unfinished, _, _), Known)
    ->  Text = "The result is unknown: the search reached its limit before a plan decided it."
    ;   Text = "The result is unknown: no plan decides it. It may turn on play with the new queens."
    ).

account(Known, Plan, Paragraph) :-
    Plan = plan(Side, Aim, _),
    memberchk(Aim-Purpose, [win-"win", hold-"hold"]),
    capitalised(Side, Name),
    sentence("How does ~w ~w?", [Name, Purpose], Question),
    failures_before(Known, Plan, Failures),
    maplist(failure(Known), Failures, Sentences),
    success(Known, Plan, Success),
    append([Question|Sentences], [Success], All),
    atomic_list_concat(All, ' ', Paragraph).

failure(Known, Plan, Text) :-
    Plan = plan(_, _, Method),
    words_for(Method, Words),
    memberchk(tried(Plan, fails, _, Line), Known),
    (   memberchk(short(Plan, Moves), Known)
    ->  nth1(Moves, [" by one move", " by two moves", " by three moves"], Margin)
    ;   Margin = ""
    ),
    evidence(Line, Evidence),
    sentence("~w fails~w~w", [Words, Margin, Evidence], Text).

success(Known, Plan, Text) :-
    Plan = plan(Side, Aim, Method),
    memberchk(tried(Plan, works, _, Line), Known),
    memberchk(Aim-Verb, [win-wins, hold-holds]),
    Line = line([Move|Rest], Moves, Events, Ending),
    (   Ending == ""
    ->  enemy(Side, Enemy),
        sentence("~w makes no headway", [Enemy], Close)
    ;   Close = Ending
    ),
    evidence(line([Move|Rest], Moves, Events, Close), Evidence),
    (   Method = both(One, Other),
        memberchk(turn(Side), Known),
        memberchk(candidate(Plan, _, [_, _]), Known),
        memberchk(position(Position), Known),
        forall(( member(Part, [One, Other]), method(Part, Side, _, Constraints) ),
               native(serves(Position, Constraints, Move), true))
    ->  format(string(Text), "~w serves both, and ~w~w", [Move, Verb, Evidence])
    ;   words_for(Method, Words),
        sentence("~w ~w~w", [Words, Verb, Evidence], Text)
    ).

%   What follows the claim, up to the full stop.

evidence(line([], _, _, _), ".") :-
    !.
evidence(line(_, Moves, _, ""), Text) :-
    !,
    format(string(Text), ": ~w.", [Moves]).
evidence(line(_, Moves, _, Ending), Text) :-
    format(string(Text), ": ~w, and ~w.", [Moves, Ending]).

%!  words_for(+Method, -Words) is det.

words_for(Method, Words) :-
    (   endlore:plan_words(Method, Found)
    ->  Words = Found
    ;   format(string(Words), "the plan ~w", [Method])
    ).

sentence(Pattern, Arguments, Text) :-
    format(string(Plain), Pattern, Arguments),
    capitalised(Plain, Text).

capitalised(Plain, Text) :-
    sub_string(Plain, 0, 1, _, First),
    sub_string(Plain, 1, _, 0, Rest),
    string_upper(First, Capital),
    string_concat(Capital, Rest, Text).
