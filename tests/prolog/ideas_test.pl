:- use_module(library(endlore)).
:- use_module(library(plunit)).
:- use_module(library(time)).

climax('8/2P5/8/8/3r4/8/2K5/k7 w').

same_board(One, Other) :-
    atomic_list_concat([Board, Turn|_], ' ', One),
    atomic_list_concat([Board, Turn|_], ' ', Other).

:- begin_tests(reasons).

test(what_if, Result == draw) :-
    climax(Position),
    what_if(Position, 'white-queens-only', Result).
test(unknown_rule, error(domain_error(changed_rule, luck))) :-
    climax(Position),
    what_if(Position, luck, _).
test(zone, set(Square == [e5])) :-
    zone('8/8/8/4k3/8/4K3/4P3/8 w', e5, Square, draw).
test(zone_of_nobody, error(domain_error(occupied_square, a1))) :-
    zone('8/8/8/4k3/8/4K3/4P3/8 w', a1, _, _).
test(theory_in_a_reflection_with_the_colours_swapped, all(Name == [lucena])) :-
    theory('4r3/7R/8/8/8/8/3K2p1/6k1 b', Name).
test(no_theory_with_a_rooks_pawn, fail) :-
    theory('K7/P2k4/8/8/8/8/1r6/2R5 w', _).
test(the_positions_of_a_name, Count == 2) :-
    aggregate_all(count, theory(_, 'philidor-queen'), Count).
test(theory_file_that_is_missing, error(domain_error(theory_file, _))) :-
    climax(Position),
    theory(['no-such-file.json'], Position, _).
test(idea_of_a_move) :-
    climax(Position),
    idea(Position, 'c8=Q', stalemate),
    \+ idea(Position, opposition).
test(study, Sound-Ideas == true-[underpromotion, 'mate-threat']) :-
    climax(Position),
    study(Position, ['c8=R', 'Ra4', 'Kb3'], Report),
    memberchk(sound(Sound), Report),
    memberchk(ideas(Ideas), Report).
test(bust, Line == ['c8=Q', 'Rc4+']) :-
    climax(Position),
    study(Position, "1. c8=Q Rd1 (1... Rh4)", Report, [stipulation(win)]),
    memberchk(findings([bust-Line|_]), Report).
test(illegal_solution, error(domain_error(study, _))) :-
    climax(Position),
    study(Position, ['Ka8'], _).

:- end_tests(reasons).

:- begin_tests(unmoves).

test(every_move_can_be_taken_back) :-
    forall(( member(Position, ['r3k2r/1P6/8/3pP3/8/8/6p1/R3K2R w KQkq d6', '4k3/8/8/8/1p6/8/P7/4K3 w']),
             move(Position, Move, Next)
           ),
           ( unmove(Next, Move, Previous), same_board(Previous, Position) -> true )).
test(every_unmove_can_be_played) :-
    Position = '1N2k3/8/3P4/8/8/8/8/5RK1 b',
    forall(unmove(Position, Move, Previous), ( move(Previous, Move, Next), same_board(Next, Position) )).
test(a_king_in_the_corner, Count == 15) :-
    aggregate_all(count, unmove('8/8/8/4k3/8/8/8/K7 b', _, _), Count).

:- end_tests(unmoves).

:- begin_tests(mining).

test(idea_and_zones) :-
    once(position('KPK', [idea(opposition), men('P=e4')], Position)),
    man(Position, white, pawn, e4),
    idea(Position, opposition).
test(full_point, Count == 15) :-
    aggregate_all(count, position('KPKP', [full_point], _), Count).
test(changed_rule, Count == 56614) :-
    aggregate_all(count, position('KPK', [what_if('black-may-pass'), turn(white), result(win)], _), Count).
test(concept, Class == 'white-wins') :-
    load_book('KPK', Book),
    once(position('KPK', [concept(Book, 'WIN'), critical, only_moves(2)], Position)),
    classify(Book, Position, Class).
test(ranked, Depths == [32, 32]) :-
    findall(Plies, ( position('KRK', [rank(depth, 2)], Position), depth(Position, dtc, Plies) ), Depths).
test(interrupted, Ball == time_limit_exceeded) :-
    catch(call_with_time_limit(0.2, ( position('KQKR', [idea('key-square')], _) )), Ball, true).
test(unknown_idea, error(domain_error(idea, luck))) :-
    position('KPK', [idea(luck)], _).

:- end_tests(mining).
