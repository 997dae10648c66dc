:- module(endlore_search,
          [ position/2,                 % +Material, -Position
            position/3,                 % +Material, +Constraints, -Position
            counterexample/5,           % +Domain, :Rule, +Class, ?Fault, -Position
            check_rule/4                % +Domain, :Rule, +Class, -Counterexamples
          ]).
:- use_module(library(apply)).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(core).
:- use_module(attributes).

/** <module> All the positions of an ending
*/

:- meta_predicate
    counterexample(+, 1, +, ?, -),
    check_rule(+, 1, +, -).

%!  position(+Material, -Position) is nondet.
%!  position(+Material, +Constraints, -Position) is nondet.
%
%   Position is a legal position of Material, or of Shapiro's `'KPa7KR'`. One comes from each family
%   of reflections, always in the same order, and none has en passant or castling rights. They are
%   found as they are asked for. The constraints are tested in C++, and all must hold:
%
%     - turn(+Color)
%     - result(+Result)
%       For the side to move.
%     - moves(+Depth), moves(+Least, +Most), plies(+Depth), plies(+Least, +Most)
%       These leave out draws. Most may be `inf`.
%     - metric(+Metric)
%       What depths count to; `dtc` by default.
%     - deepest
%       The longest wins, or with `result(loss)` losses, that the four above allow.
%     - zugzwang
%       Each reciprocal zugzwang once: with White to move, unless turn/1 says otherwise.
%     - full_point
%       The same, for those in which whoever moves loses.
%     - what_if(+Rule)
%       Values are those under a changed rule, as for what_if/3.
%     - men(+Zones)
%       As in `'K=c6, k=a8-b7/h8, P=7, r=a'`. Position is the reflection that has the men there.
%     - idea(+Idea), concept(+Book, +Name), only_moves(+N), critical
%       As the options of `endlore find` with those names.
%     - rank(+Key), rank(+Key, +N)
%       The best 100, or N, by `depth`, `'only-moves'` or `mistakes`, best first.
%     - `Name = Value`, `Name \= Value`, `Name < N`, `Name =< N`, `Name > N`, `Name >= N`,
%       `between(Low, High, Name)`
%       Tests of attributes, the user's own too.
%
%   @error domain_error(material, Material) if it is none, or has too many men.
%   @error domain_error(position_constraint, Constraint) for an unknown constraint.
%   @error domain_error(attribute_test, Tests) for an unknown attribute or value.

position(Material, Position) :-
    position(Material, [], Position).

position(Material, Constraints, Position) :-
    must_be(var, Position),
    valued_position(Material, Constraints, Position-_).

valued_position(Material, Constraints, Found) :-
    must_be(list, Constraints),
    maplist(normal_constraint, Constraints, Normal),
    partition(is_test, Normal, Wrapped, Others),
    findall(Test, member(test(Test), Wrapped), Tests),
    tests_text(Tests, Text),
    sort(Others, Distinct),
    forall(member(Name, [metric, what_if, men, idea, concept, only_moves, rank]), at_most_one(Name, Distinct)),
    \+ contradictory(Distinct),
    tables(Tables),
    lexicon(Lexicon),
    native(prepare(Tables, Material, Distinct), _),
    setup_call_cleanup(native(open_cursor(Tables, Lexicon, Material, Text, Distinct), Cursor),
                       from_cursor(Cursor, Found),
                       native(close_cursor(Cursor), _)).

is_test(test(_)).

at_most_one(Name, Constraints) :-
    (   include(has_name(Name), Constraints, [_, Second|_])
    ->  domain_error(position_constraint, Second)
    ;   true
    ).

has_name(Name, Term) :-
    functor(Term, Name, _).

contradictory(Constraints) :-
    member(One-Other, [turn(A)-turn(B), result(A)-result(B)]),
    member(One, Constraints),
    member(Other, Constraints),
    A \== B.

normal_constraint(Constraint, _) :-
    var(Constraint),
    instantiation_error(Constraint).
normal_constraint(Constraint, Normal) :-
    (   normal_form(Constraint, Found)
    ->  Normal = Found
    ;   Normal = test(Constraint)
    ).

normal_form(turn(Color), turn(Color)) :-
    must_be_one_of(color, [white, black], Color).
normal_form(to_move = Color, Normal) :-
    normal_form(turn(Color), Normal).
normal_form(result(Result), result(Result)) :-
    must_be_one_of(result, [win, draw, loss], Result).
normal_form(metric(Metric), metric(Metric)) :-
    must_be_one_of(metric, [dtc, dtm, dtz], Metric).
normal_form(deepest, deepest(true)).
normal_form(zugzwang, zugzwang(true)).
normal_form(full_point, full_point(true)).
normal_form(critical, critical(true)).
normal_form(what_if(Rule), what_if(Rule)).
normal_form(men(Zones), men(Zones)).
normal_form(idea(Idea), idea(Idea)).
normal_form(concept(Book, Name), concept(Book-Name)).
normal_form(only_moves(Count), only_moves(Count)).
normal_form(rank(Key), Normal) :-
    normal_form(rank(Key, 100), Normal).
normal_form(rank(Key, Most), rank(Key-Most)) :-
    must_be_one_of(ranking, [depth, 'only-moves', mistakes], Key).
normal_form(moves(Depth), moves(Depth, Depth)).
normal_form(plies(Depth), plies(Depth, Depth)).
normal_form(moves(Least, Most), moves(Least, Bound)) :-
    upper_bound(Most, Bound).
normal_form(plies(Least, Most), plies(Least, Bound)) :-
    upper_bound(Most, Bound).

upper_bound(Most, Bound) :-
    (   Most == inf
    ->  Bound = 1_000_000
    ;   Bound = Most
    ).

from_cursor(Cursor, Found) :-
    native(next_batch(Cursor), [First|Rest]),
    from_batch(Rest, First, Cursor, Found).

%   It looks one answer ahead, so that the last leaves no choice point.

from_batch([], Current, Cursor, Found) :-
    native(next_batch(Cursor), Batch),
    (   Batch == []
    ->  Found = Current
    ;   from_batch(Batch, Current, Cursor, Found)
    ).
from_batch([Next|Rest], Current, Cursor, Found) :-
    (   Found = Current
    ;   from_batch(Rest, Next, Cursor, Found)
    ).

%!  counterexample(+Domain, :Rule, +Class, ?Fault, -Position) is nondet.
%
%   Sets the claim "a position has Class if and only if `call(Rule, Position)`" against the table.
%   Fault is `too_wide` where Rule holds and should not, and `too_narrow` where it fails and should
%   hold. So a sufficient rule has none of the first, and a necessary rule none of the second.
%
%   Domain is a material, or `Material-Constraints` with those of position/3. Class is `win`, `draw`
%   or `loss` for the side to move, or `'white-wins'` or `'black-wins'`. Rule sees one of each family
%   of reflections, so it should not tell them apart.

counterexample(Domain, Rule, Class, Fault, Position) :-
    must_be(nonvar, Domain),
    must_be_one_of(class, [win, draw, loss, 'white-wins', 'black-wins'], Class),
    may_be_one_of(fault, [too_wide, too_narrow], Fault),
    (   Domain = Material-Constraints
    ->  true
    ;   Material-Constraints = Domain-[]
    ),
    valued_position(Material, Constraints, Position-Result),
    (   has_class(Class, Position, Result)
    ->  Fault = too_narrow,
        \+ call(Rule, Position)
    ;   Fault = too_wide,
        \+ \+ call(Rule, Position)
    ).

has_class(Result, _, Result).
has_class(Class, Position, Result) :-
    memberchk(Class-Winner, ['white-wins'-white, 'black-wins'-black]),
    native(state(Position), state(Turn, _, _)),
    (   Turn == Winner
    ->  Result == win
    ;   Result == loss
    ).

%!  check_rule(+Domain, :Rule, +Class, -Counterexamples) is det.
%
%   Counterexamples is the list of `Fault-Position` for all answers of counterexample/5. It is empty
%   if Rule is exact.

check_rule(Domain, Rule, Class, Counterexamples) :-
    findall(Fault-Position, counterexample(Domain, Rule, Class, Fault, Position), Counterexamples).
