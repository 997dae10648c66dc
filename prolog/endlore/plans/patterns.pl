:- encoding(utf8).
:- module('endlore_outlook_book', [class/2]).

%!  class(+Values, -Class) is det.
%
%   Values is a list of Name=Value, for these attributes:
%
%     - race_lead
%     - own_pawns
%     - own_key_lead
%     - enemy_free_run
%     - enemy_guard_lead
%     - own_guard_lead
%     - enemy_pawns
%     - enemy_key_lead
%     - own_free_run

class(Values, Class) :-
    holds('DRAW', Values),
    !,
    Class = 'draw'.
class(Values, Class) :-
    holds('LOSS', Values),
    !,
    Class = 'loss'.
class(_, 'win').

% the class is draw
holds('DRAW', Values) :-
    (   above(Values, 'race_lead', -2), at_most(Values, 'race_lead', 0),
        at_most(Values, 'own_pawns', 1),
        holds('P1', Values),
        holds('P2', Values)
    ),
    !.

% pattern 1 is present
holds('P1', Values) :-
    (   at_most(Values, 'own_key_lead', 0)
    ;   at_most(Values, 'enemy_free_run', 4)
    ;   above(Values, 'enemy_guard_lead', -3)
    ;   (   above(Values, 'enemy_guard_lead', -8),
            (   at_most(Values, 'own_key_lead', 1)
            ;   at_most(Values, 'own_guard_lead', -2)
            )
        )
    ),
    !.

% pattern 2 is present
holds('P2', Values) :-
    (   (   at_most(Values, 'enemy_pawns', 1),
            (   above(Values, 'own_guard_lead', -4)
            ;   at_most(Values, 'enemy_key_lead', 0)
            )
        )
    ;   (   (   above(Values, 'race_lead', -1)
            ;   above(Values, 'enemy_guard_lead', 3)
            ),
            (   at_most(Values, 'enemy_free_run', 7)
            ;   at_most(Values, 'enemy_key_lead', -5)
            ;   at_most(Values, 'enemy_guard_lead', -2)
            )
        )
    ),
    !.

% the class is loss
holds('LOSS', Values) :-
    (   at_most(Values, 'race_lead', -1)
    ;   (   at_most(Values, 'own_pawns', 1),
            above(Values, 'own_free_run', 7),
            above(Values, 'enemy_guard_lead', -3)
        )
    ),
    !.

attribute('race_lead', number, [0]).
attribute('own_pawns', number, [1]).
attribute('own_key_lead', number, [0]).
attribute('enemy_free_run', number, [8]).
attribute('enemy_guard_lead', number, [3]).
attribute('own_guard_lead', number, [-1]).
attribute('enemy_pawns', number, [1]).
attribute('enemy_key_lead', number, [0]).
attribute('own_free_run', number, [8]).

one_of(Values, Name, Wanted) :-
    value(Values, Name, Value),
    memberchk(Value, Wanted).

within(Values, Name, Low, High) :-
    value(Values, Name, Value),
    Value >= Low,
    Value =< High.

above(Values, Name, Bound) :-
    value(Values, Name, Value),
    Value > Bound.

at_most(Values, Name, Bound) :-
    value(Values, Name, Value),
    Value =< Bound.

% A value that is not one of the attribute's, such as ?, is unknown. It fails unless there is a default.
value(Values, Name, Value) :-
    (   memberchk(Name=Given, Values)
    ->  attribute(Name, Type, Defaults),
        (   known(Type, Given, Known)
        ->  Value = Known
        ;   Defaults = [Value]
        )
    ;   throw(error(existence_error(attribute, Name), _))
    ).

known(number, Number, Number) :-
    number(Number).
known(names(Names), Given, Name) :-
    (   Spelling = Given
    ;   float(Given),
        Spelling is integer(Given),
        Spelling =:= Given
    ),
    atom_string(Spelling, Text),
    atom_string(Name, Text),
    memberchk(Name, Names).
