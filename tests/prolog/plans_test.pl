:- use_module(library(endlore)).
:- use_module(library(plunit)).
:- use_module(library(time)).

:- begin_tests(plans).

test(reti, Result-Move-Rule == draw-'Kg7'-two_aims) :-
    plan('7K/8/k1P5/7p/8/8/8/8 w', reasoning(Result, Move, _, Plans, _)),
    memberchk(tried(plan(white, hold, both(_, _)), Rule, works, _, _), Plans).
test(limit, Result-Move == unknown-none) :-
    plan('7K/8/k1P5/7p/8/8/8/8 w', [max_nodes(10)], reasoning(Result, Move, _, _, _)).
test(pieces, error(domain_error(pawn_ending, _))) :-
    plan('8/8/1KP5/3r4/8/8/8/k7 w', _).
test(option, error(domain_error(plan_option, _))) :-
    plan('7K/8/k1P5/7p/8/8/8/8 w', [depth(3)], _).
test(interrupted, Ball == time_limit_exceeded) :-
    Goal = plan('4k3/pppp4/8/8/8/8/PPPP4/4K3 w', [max_nodes(100_000_000)], _),
    catch(call_with_time_limit(0.05, Goal), Ball, true).

:- end_tests(plans).

:- begin_tests(defences).

test(shipped, Moves == ['Ke5']) :-
    findall(Move, defence('8/8/4k3/8/8/4K3/4P3/8 b', _, Move), Moves).
test(lost, fail) :-
    defence('8/8/4k3/8/4K3/8/4P3/8 b', _, _).
test(none_ships, error(existence_error(defence_book, _))) :-
    defence('8/8/4k3/8/8/4K3/4R3/8 b', _, _).
test(learned, Target-Moves == defence-['Kb8']) :-
    learn('KPK', [target(defence), structure('data/advice/KPK-corner.json')], Book),
    book_property(Book, target(Target)),
    findall(Move, advice(Book, 'k7/8/K7/P7/8/8/8/8 b', _, Move), Moves).

:- end_tests(defences).
