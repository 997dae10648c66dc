:- use_module(library(endlore)).
:- use_module(library(plunit)).

saavedra('8/8/1KP5/3r4/8/8/8/k7 w').

%!  holds(+Book, +Position, +Body) is semidet.
%
%   An interpreter for the terms of book_rule/3, to set against classify/3.

holds(Book, Position, all(Bodies)) :- forall(member(Body, Bodies), holds(Book, Position, Body)).
holds(Book, Position, any(Bodies)) :- member(Body, Bodies), holds(Book, Position, Body), !.
holds(Book, Position, none(Bodies)) :- \+ holds(Book, Position, any(Bodies)).
holds(Book, Position, concept(Name)) :- book_rule(Book, Name, Body), holds(Book, Position, Body).
holds(_, Position, Name = Value) :- attribute(Position, Name, Value).
holds(_, Position, Name \= Value) :- \+ attribute(Position, Name, Value).
holds(_, Position, Name >= Low) :- attribute(Position, Name, Value), Value >= Low.
holds(_, Position, Name =< High) :- attribute(Position, Name, Value), Value =< High.
holds(_, Position, between(Low, High, Name)) :- attribute(Position, Name, Value), between(Low, High, Value).

interpreted(Book, Position, Class) :-
    book_rule(Book, 'KPKR', cases(Cases, Otherwise)),
    (   member(Found-Body, Cases),
        holds(Book, Position, Body)
    ->  Class = Found
    ;   Class = Otherwise
    ).

some_position(Position) :-
    member(White, ['K7/1P6/8/8/8/8', '8/8/1KP5/8/8/8', '3K4/8/8/5P2/8/8', '8/8/8/8/2KP4/8', '8/6P1/8/8/3K4/8']),
    member(Black, ['7r/k7', '8/1r4k1', '4r3/7k']),
    member(Turn, [w, b]),
    format(atom(Position), '~w/~w ~w', [White, Black, Turn]),
    catch(attribute(Position, to_move, _), error(domain_error(chess_position, _), _), fail).

with_tables_in(Directory, Goal) :-
    getenv('ENDLORE_TABLES', Usual),
    setup_call_cleanup(setenv('ENDLORE_TABLES', Directory), Goal, setenv('ENDLORE_TABLES', Usual)).

:- begin_tests(values).

test(result, Result == win) :-
    saavedra(Position),
    result(Position, Result).
test(any_text, Results == [draw, draw]) :-
    maplist(result, ["4k3/8/8/4P3/8/8/8/4K3 w", `4k3/8/8/4P3/8/8/8/4K3_w`], Results).
test(wrong_result, fail) :-
    saavedra(Position),
    result(Position, draw).
test(depth, Depths == [1, 19]) :-
    Position = '8/8/7k/8/1pP5/7K/8/8 b - c3 0 1',
    maplist(depth(Position), [dtc, dtm], Depths).
test(threads, Results == [win]) :-
    saavedra(Position),
    length(Copies, 40),
    maplist(=(Position), Copies),
    concurrent_maplist(result, Copies, All),
    sort(All, Results).

:- end_tests(values).

:- begin_tests(attributes).

test(by_name, Values == [5, white, no]) :-
    saavedra(Position),
    maplist(attribute(Position), [kings_distance, to_move, wp_in_square], Values).
test(by_value, all(Name == [bk_checked])) :-
    attribute('4k2R/8/4K3/8/8/8/8/8 b', Name, yes),
    sub_atom(Name, _, _, 0, checked).

:- end_tests(attributes).

:- begin_tests(books).

test(rules_as_terms_agree_with_classify, Classes == ['black-wins', draw, 'white-wins']) :-
    load_book('KPKR', Book),
    findall(Position, some_position(Position), Positions),
    maplist(classify(Book), Positions, All),
    maplist(interpreted(Book), Positions, All),
    sort(All, Classes).
test(from_a_file_with_the_colours_swapped, Class == 'black-wins') :-
    load_book('data/version-1/KRK.json', Book),
    classify(Book, '8/8/8/8/8/8/r7/2k4K b', Class).
test(handles_are_collected) :-
    forall(between(1, 200, _), load_book('KPKR', _)),
    garbage_collect_atoms,
    aggregate_all(count, current_blob(_, endlore_book), Left),
    Left < 100.

:- end_tests(books).

:- begin_tests(errors).

test(unbound, error(instantiation_error)) :-
    result(_, _).
test(not_text, error(type_error(_, f(x)))) :-
    result(f(x), _).
test(illegal, error(domain_error(chess_position, _))) :-
    result('4k3/8/8/8/8/8/8/K3R3 w', _).
test(message_keeps_its_letters, true(sub_atom(Message, _, _, _, '\u265E'))) :-
    catch(result('\u265E', _), error(_, context(_, Message)), true).
test(too_many_men, error(domain_error(table_position, _))) :-
    result('4k3/pp6/8/8/8/8/PP6/4K3 w', _).
test(metric, error(domain_error(metric, moves))) :-
    saavedra(Position),
    depth(Position, moves, _).
test(attribute, error(domain_error(attribute, wq_edge))) :-
    saavedra(Position),
    attribute(Position, wq_edge, _).
test(no_book, error(domain_error(rule_book, nothing))) :-
    load_book(nothing, _).
test(not_a_book, error(type_error(endlore_book, 'KPKR'))) :-
    book_rule('KPKR', _, _).
test(another_ending, error(domain_error(book_position, _))) :-
    load_book('KPKR', Book),
    classify(Book, '4k3/8/4K3/8/8/8/8/7R w', _).
test(damaged_table,
     [ setup(( tmp_file(tables, Directory), make_directory(Directory) )),
       cleanup(delete_directory_and_contents(Directory)),
       error(resource_error(endlore_table))
     ]) :-
    directory_file_path(Directory, 'KRK.dtc.table', File),
    setup_call_cleanup(open(File, write, Stream), write(Stream, damaged), close(Stream)),
    with_tables_in(Directory, result('4k3/8/4K3/8/8/8/8/7R w', _)).

:- end_tests(errors).
