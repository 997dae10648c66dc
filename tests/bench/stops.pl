%   How long after its time limit each long call ends: endlore prolog -g main -t halt tests/bench/stops.pl
%   Give ENDLORE_TABLES a directory that has no KRPKR.

:- use_module(library(endlore)).

noisy_example(Class-Values) :-
    random_member(Class, [a, b, c]),
    findall(Name=Value, ( member(Name, [w, x, y, z]), random(Value) ), Values).

long_call(solve, result('8/8/8/3k4/8/1r6/4P3/R3K3 w', _)).
long_call(explain, explain_position('8/8/8/3k4/8/1r6/4P3/R3K3 w')).
long_call(advice, advice('8/8/8/1B6/8/8/1n6/2k1B2K w', _, _)).
long_call(mate, mate('rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq -', 20, _)).
long_call(position, position('KBBKN', [wk_edge = 0, wk_edge = 1], _)).
long_call(learn(Target), learn(Material, [target(Target)], _)) :-
    member(Material-Target, ['KPKR'-result, 'KQKR'-phase, 'KQKR'-advice]).
long_call(induce(Method), induce(Examples, [method(Method)], _)) :-
    length(Examples, 100_000),
    maplist(noisy_example, Examples),
    member(Method, [id3, acls, assistant, structured]).

lateness(Goal, Limit, Late) :-
    get_time(Start),
    catch(( ignore(call_with_time_limit(Limit, Goal)), Late = finished ),
          time_limit_exceeded,
          ( get_time(End), format(atom(Late), "~2f", [End - Start - Limit]) )).

main :-
    forall(long_call(Name, Goal),
           ( findall(Late, ( member(Limit, [0.1, 0.5, 1.2]), lateness(Goal, Limit, Late) ), Latenesses),
             format("~w~t~20|~w~n", [Name, Latenesses]) )).
