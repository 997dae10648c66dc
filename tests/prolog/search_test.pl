:- use_module(library(endlore)).
:- use_module(library(plunit)).
:- use_module(library(time)).

count(Material, Constraints, Count) :-
    aggregate_all(count, position(Material, Constraints, _), Count).

outruns(Position) :-
    attribute(Position, wp_in_square, no).

pawn_wins(Position) :-
    result(Position, win).

resident_pages(Pages) :-
    read_file_to_string('/proc/self/statm', Text, []),
    split_string(Text, " ", "", [_, Digits|_]),
    number_string(Pages, Digits).

:- begin_tests(positions).

test(shapiros_wins, Count == 129825) :-
    count('KPa7KR', [result(win)], Count).
test(constraints_agree_with_testing_each, Pushed == Plain) :-
    findall(P, position('KRK', [turn(white), moves(3, 5), bk_edge = 0, kings_distance > 2], P), Pushed),
    Pushed = [_, _|_],
    findall(P,
            (   position('KRK', P),
                turn(P, white),
                depth(P, dtc, Plies),
                between(5, 10, Plies),
                attribute(P, bk_edge, 0),
                attribute(P, kings_distance, Distance),
                Distance > 2
            ),
            Plain).
test(deepest, set(Plies == [31])) :-
    position('KRK', [deepest], Position),
    depth(Position, dtc, Plies).
test(zugzwangs, Count == 5) :-
    count('KRKB', [zugzwang], Count).
test(contradiction, fail) :-
    position('KRK', [turn(white), turn(black)], _).
test(last_answer_leaves_no_choice, Last == true) :-
    findall(Done, ( call_cleanup(position('KRKB', [zugzwang], _), Exit = true), Done = Exit ), Flags),
    last(Flags, Last).
test(a_cut_frees_the_search, true(After - Before < 8000)) :-
    forall(between(1, 20, _), once(position('KQKR', _))),
    resident_pages(Before),
    setup_call_cleanup(( current_prolog_flag(agc_margin, Margin), set_prolog_flag(agc_margin, 0) ),
                       forall(between(1, 1000, _), once(position('KQKR', _))),
                       set_prolog_flag(agc_margin, Margin)),
    resident_pages(After).
test(interrupted, Ball == time_limit_exceeded) :-
    catch(call_with_time_limit(0.2, ( repeat, position('KQKR', [wq_edge = 0, wq_edge = 1], _) )), Ball, true).
test(threads, Counts == [Alone]) :-
    count('KPK', [result(draw)], Alone),
    concurrent_maplist(count('KPK'), [[result(draw)], [result(draw)], [result(draw)], [result(draw)]], All),
    sort(All, Counts).
test(unknown_constraint, error(domain_error(position_constraint, deep))) :-
    position('KRK', [deep], _).
test(unknown_attribute, error(domain_error(attribute_test, _))) :-
    position('KRK', [wq_edge = 0], _).
test(unknown_material, error(domain_error(material, 'KXK'))) :-
    position('KXK', _).

:- end_tests(positions).

:- begin_tests(rules).

test(counterexamples_are_real, Faults == [too_narrow-win, too_wide-draw]) :-
    check_rule('KPK'-[turn(white)], outruns, win, Wrong),
    findall(Fault-Result, ( member(Fault-Position, Wrong), result(Position, Result) ), All),
    sort(All, Faults).
test(exact_rule, Wrong == []) :-
    check_rule('KPK'-[turn(white), wp_steps = 1], pawn_wins, 'white-wins', Wrong).

:- end_tests(rules).
