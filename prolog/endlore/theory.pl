:- module(endlore_theory,
          [ theory/2,                   % ?Position, ?Name
            theory/3                    % +Files, +Position, ?Name
          ]).
:- use_module(library(error)).
:- use_module(core).
:- use_module(search).

/** <module> The named positions of the textbooks
*/

%!  theory(?Position, ?Name) is nondet.
%
%   Position matches the pattern of the named position Name, such as `lucena` or `'wrong-bishop'`, in any
%   reflection and with the colours either way. That needs no table. If Position is unbound, it is in turn
%   each that matches, with reflections counted once.

theory(Position, Name) :-
    nonvar(Position),
    !,
    theory([], Position, Name).
theory(Position, Name) :-
    native(named_positions([], []), Pairs),
    matching_member(Name-Material, Pairs),
    position(Material, [idea(Name)], Position).

%!  theory(+Files, +Position, ?Name) is nondet.
%
%   The same, with the named positions of a list of your own files as well.
%
%   @error domain_error(theory_file, Files) if one cannot be read.

theory(Files, Position, Name) :-
    must_be(list, Files),
    native(named_positions(Files, [Position]), Pairs),
    matching_member(Name-_, Pairs).
