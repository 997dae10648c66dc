:- use_module(library(endlore)).
:- use_module(library(plunit)).

% plunit warns of a choice point that a test leaves, and a warning fails the run.

saavedra('8/8/1KP5/3r4/8/8/8/k7 w').
start('rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1').

leaf(Position, Plies) :-
    (   Plies =:= 0
    ->  true
    ;   move(Position, _, Next),
        leaf(Next, Plies - 1)
    ).

:- begin_tests(board).

test(one_man, Square == d5) :-
    saavedra(Position),
    man(Position, black, rook, Square).
test(men_make_the_position_again, Again == '8/8/1KP5/3r4/8/8/8/k7 w - - 0 1') :-
    saavedra(Position),
    findall(man(Color, Role, Square), man(Position, Color, Role, Square), Men),
    make_position(Men, white, Again).
test(illegal_men, fail) :-
    make_position([man(white, king, a1), man(black, king, a2)], white, _).
test(material_and_turn, Material-Turn == 'KPKR'-white) :-
    saavedra(Position),
    material(Position, Material),
    turn(Position, Turn).
test(attacks, set(To == [b7, d7])) :-
    saavedra(Position),
    attacks(Position, c6, To).
test(squares, Count-Steps == 64-7) :-
    aggregate_all(count, square(_, _, _), Count),
    distance(a1, c8, Steps).
test(square_by_numbers, Square == c2) :-
    square(Square, 3, 2).
test(perft, Count == 8902) :-
    start(Position),
    aggregate_all(count, leaf(Position, 3), Count).
test(any_spelling, Same == Next) :-
    start(Position),
    move(Position, 'Nf3', Next),
    move(Position, g1f3, Same).
test(illegal_move, fail) :-
    start(Position),
    move(Position, 'Nf4', _).
test(no_move, error(domain_error(chess_move, hello))) :-
    start(Position),
    move(Position, hello, _).
test(misspelt_colour, error(domain_error(color, blue))) :-
    saavedra(Position),
    man(Position, blue, _, _).
test(ends) :-
    checkmate('R3k3/8/4K3/8/8/8/8/8 b'),
    stalemate('k7/P7/K7/8/8/8/8/8 b'),
    \+ in_check('k7/P7/K7/8/8/8/8/8 b').
test(mate, Line == ['Ra8#']) :-
    mate('4k3/8/4K3/8/8/8/8/R7 w', 3, Line).
test(reflections, Count == 8) :-
    aggregate_all(count, reflection('4k3/8/4K3/8/8/8/8/R7 w', _), Count).
test(diagram, true(sub_string(Text, _, _, _, "6  . K P . . . . ."))) :-
    saavedra(Position),
    with_output_to(string(Text), print_board(Position)).

:- end_tests(board).

:- begin_tests(play).

test(only_move, Move == c7) :-
    saavedra(Position),
    best_move(Position, Move).
test(not_best, fail) :-
    saavedra(Position),
    best_move(Position, 'Kb7').
test(line_is_as_long_as_the_depth, Length == 51) :-
    saavedra(Position),
    best_line(Position, dtm, Line),
    length(Line, Length).
test(verdict, Verdicts == [optimal, incorrect]) :-
    saavedra(Position),
    maplist(verdict(Position), [c7, 'Kb7'], Verdicts).
test(a_game_is_judged_by_the_laws, Found == [win, draw, 'Ra8#', incorrect]) :-
    Late = '3k4/8/3K4/8/8/8/8/R7 w - - 98 90',
    game_result(Late, Now),
    game_result(game(Late, ['Ra2']), Later),
    recommended_move(Late, Move),
    verdict(game('8/8/8/4k3/8/8/8/R3K3 w', ['Ra2', 'Kd5', 'Ra1', 'Ke5', 'Ra2', 'Kd5']), 'Ra1', Verdict),
    Found = [Now, Later, Move, Verdict].
test(a_game_has_legal_moves, error(domain_error(chess_move, 'Kb8'))) :-
    saavedra(Position),
    game_result(game(Position, ['Kb8']), _).
test(zugzwang) :-
    \+ zugzwang('4k3/8/4K3/4P3/8/8/8/8 b'),
    zugzwang('4k3/4P3/5K2/8/8/8/8/8 b').
test(phase, Phase == 1) :-
    once(position('KPKR', [turn(white), deepest], Position)),
    phase(Position, Phase).
test(stage_by_a_page, Stages == [2, 3]) :-
    load_book('KRKP-stages', Page),
    maplist(phase(Page), ['8/8/8/8/2kp4/4K3/8/7R w', 'k7/8/8/8/3p4/8/3K4/7R w'], Stages).
test(advice_mates, Goal-Move == 0-'Ra1#') :-
    advice('r7/8/8/8/8/4k3/8/4K3 b', Goal, Move).
test(no_advice, error(existence_error(advice_book, 'KRKN'))) :-
    advice('4k3/8/4K3/8/8/n7/8/R7 w', _, _).

:- end_tests(play).
