:- use_module(library(endlore)).
:- use_module(library(plunit)).
:- ensure_loaded('../data/teachers').

drawn(Position) :-
    stalemate(Position).
drawn(Position) :-
    move(Position, _, Next),
    material(Next, 'KK').

room(Position, Count) :-
    aggregate_all(count, move(Position, _, _), Count).

peeks(Position) :-
    result(Position, win).

with_attribute(Name, Options, Goal) :-
    setup_call_cleanup(declare_attribute(Name, Options), once(Goal), forget_attribute(Name)).

%   Gives a wrong answer to question 2, and takes it back two questions later.

wavering(State, Number, Position, Reply) :-
    (   facing(Position)
    ->  Truth-Lie = yes-no
    ;   Truth-Lie = no-yes
    ),
    (   Number-State = 2-state(honest)
    ->  nb_setarg(1, State, lied),
        Reply = Lie
    ;   Number-State = 4-state(lied)
    ->  nb_setarg(1, State, mended),
        Reply = back(2)
    ;   Reply = Truth
    ).

agrees_on_all(Name, Material, Truth) :-
    forall(position(Material, Position),
           (   call(Truth, Position)
           ->  attribute(Position, Name, yes)
           ;   attribute(Position, Name, no)
           )).

:- begin_tests(own_attributes).

test(learn_uses_it, Errors-Names == 0-[drawn]) :-
    with_attribute(drawn, [yes("the king is stalemated or takes the rook"), men('KRK')],
                   learn('KRK', [], Book)),
    book_property(Book, errors(Errors)),
    book_property(Book, attributes(Names)).
test(integer, Count == Plain) :-
    with_attribute(room, [range(0-8), says("the side to move has #"), unit(move)],
                   aggregate_all(count, position('KRK', [turn(black), room = 1], _), Count)),
    aggregate_all(count, ( position('KRK', [turn(black)], Position), room(Position, 1) ), Plain).
test(no_table, error(permission_error(read, endlore_table, attribute))) :-
    with_attribute(peeks, [yes("it wins")], attribute('4k3/8/4K3/8/8/8/8/R7 w', peeks, _)).
test(no_wording, error(domain_error(attribute_options, _))) :-
    declare_attribute(drawn, []).

:- end_tests(own_attributes).

:- begin_tests(induction).

test(from_examples, Classes == [stay, go]) :-
    induce([go-[sky=clear, wind=3], go-[sky=clear, wind=9], stay-[sky=wet, wind=3], stay-[sky=wet, wind=9]],
           [method(id3)], Book),
    maplist(classify(Book), [[sky=wet, wind=5], [sky=clear, wind=5]], Classes).
test(from_positions, Given == Results) :-
    findall(Position, limit(300, position('KPK', [turn(black), wp_steps = 2], Position)), Positions),
    maplist(result, Positions, Results),
    pairs_keys_values(Examples, Results, Positions),
    induce(Examples, [method(acls)], Book),
    maplist(classify(Book), Positions, Given).
test(option_of_another_target, error(domain_error(learn_option, lookahead(3)))) :-
    learn('KRK', [lookahead(3)], _).

:- end_tests(induction).

:- begin_tests(proofs).

test(prints_as_explain, true(sub_string(Explained, _, _, _, Printed))) :-
    Position = '8/KP6/2k5/8/4r3/8/8/8 b',
    load_book('KPKR', Book),
    why(Book, Position, Proof),
    Proof = proof('black-wins', [_|_]),
    with_output_to(string(Printed), print_proof(Proof)),
    with_output_to(string(Explained), explain_position(Position, [rules(true)])).
test(claims_are_true, forall(limit(50, position('KPKR', [wp_steps = 2, kings_distance = 3], Position)))) :-
    load_book('KPKR', Book),
    why(Book, Position, proof(Class, Reasons)),
    classify(Book, Position, Class),
    forall(sub_term(because(Name = Value, _, _), Reasons), attribute(Position, Name, Value)).

:- end_tests(proofs).

:- begin_tests(derivation).

test(rook_against_pawn, Names == [counts, cuts]) :-
    derive('KPKR', [], Patterns),
    findall(Name, ( member(pattern(Name, _, _, Text), Patterns), sub_string(Text, _, _, _, "Black forces") ), Names).
test(no_plans, error(domain_error(derivation, _))) :-
    derive('KQK', [], _).

:- end_tests(derivation).

:- begin_tests(teaching).

test(by_predicate, [cleanup(forget_attribute(taught)), true(Count =< 25)]) :-
    teach(taught, '8/8/4k3/8/4K3/8/8/7R b', [predicate(facing), questions(Count)], _),
    agrees_on_all(taught, 'KRK', facing).
test(answer_taken_back, [cleanup(forget_attribute(taught)), State == state(mended)]) :-
    duplicate_term(state(honest), State),
    teach(taught, '8/8/4k3/8/4K3/8/8/7R b', [teacher(wavering(State))], _),
    agrees_on_all(taught, 'KRK', facing).
test(false_example, error(domain_error(example, _))) :-
    teach(taught, '8/4k3/8/8/4K3/8/8/7R b', [predicate(facing)], _).

:- end_tests(teaching).
