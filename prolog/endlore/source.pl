:- module(endlore_source,
          [ source_lines/2              % :Indicator, -Lines
          ]).
:- use_module(library(apply)).
:- use_module(library(listing)).
:- use_module(library(lists)).
:- use_module(library(occurs)).
:- use_module(library(ordsets)).

/** <module> The source of a predicate, with all of the user's that it needs
*/

:- meta_predicate source_lines(:, -).

%!  source_lines(:Indicator, -Lines) is det.
%
%   Lines is a program that stands alone. Any atom in a clause may be a closure, so each predicate of
%   that name is taken along.

source_lines(Module:Name/Arity, Lines) :-
    functor(Head, Name, Arity),
    (   origin(Module:Head, own(Home))
    ->  true
    ;   throw(error(existence_error(procedure, Name/Arity), context(_, 'it is declared as an attribute')))
    ),
    needs([own(Home, Name/Arity)], [], Needs),
    require_distinct(Needs),
    partition(is_import, Needs, Imports, Predicates),
    with_output_to(string(Text), ( maplist(write_need, Imports), maplist(write_need, Predicates) )),
    split_string(Text, "\n", "", Written),
    exclude(==(""), Written, Filled),
    maplist(without_tabs, Filled, Lines).

is_import(import(_, _)).

without_tabs(Line, Plain) :-
    split_string(Line, "\t", "", Parts),
    atomic_list_concat(Parts, '        ', Plain).

needs([], Seen, Needs) :-
    reverse(Seen, Needs).
needs([Need|Rest], Seen, Needs) :-
    (   memberchk(Need, Seen)
    ->  needs(Rest, Seen, Needs)
    ;   findall(Next, leads_to(Need, Next), Found),
        list_to_set(Found, More),
        append(Rest, More, Open),
        needs(Open, [Need|Seen], Needs)
    ).

leads_to(own(Module, Name/Arity), Next) :-
    functor(Head, Name, Arity),
    findall(Word, ( clause(Module:Head, Body), word_in(Head-Body, Word) ), Words),
    sort(Words, Distinct),
    member(Used, Distinct),
    default_module(Module, Visible),
    Visible \== system,
    findall(UsedArity, current_predicate(Visible:Used/UsedArity), Arities),
    sort(Arities, Rising),
    member(UsedArity, Rising),
    functor(UsedHead, Used, UsedArity),
    origin(Module:UsedHead, Origin),
    need_of(Origin, Used/UsedArity, Next).

word_in(Term, Word) :-
    sub_term(Part, Term),
    callable(Part),
    (   compound(Part)
    ->  compound_name_arity(Part, Word, _)
    ;   Word = Part
    ).

need_of(own(Home), Indicator, own(Home, Indicator)).
need_of(library(Library), Indicator, import(Library, Indicator)).

%   Fails for what every program has anyway: the system, what it autoloads, and library(endlore).

origin(Head, Origin) :-
    predicate_property(Head, defined),
    predicate_property(Head, implementation_module(Home)),
    \+ sub_atom(Home, 0, _, _, endlore_),
    module_property(Home, class(Class)),
    (   Class == user
    ->  \+ predicate_property(Head, multifile),
        \+ predicate_property(Head, foreign),
        Origin = own(Home)
    ;   Class == library,
        Head = _:Plain,
        \+ predicate_property(endlore_nowhere:Plain, autoload(_)),
        module_property(Home, file(File)),
        file_name_on_path(File, Spec),
        Origin = library(Spec)
    ).

require_distinct(Needs) :-
    (   member(own(One, Indicator), Needs),
        member(own(Other, Indicator), Needs),
        One @< Other
    ->  format(atom(Message), 'an attribute needs it from both ~q and ~q; rename one', [One, Other]),
        throw(error(permission_error(record, procedure, Indicator), context(_, Message)))
    ;   true
    ).

write_need(import(Library, Indicator)) :-
    write_clause((:- use_module(Library, [Indicator]))).
write_need(own(Module, Name/Arity)) :-
    functor(Head, Name, Arity),
    forall(declaration(Module:Head, Name/Arity, Directive), write_clause((:- Directive))),
    forall(clause(Module:Head, Body), write_clause((Head :- Body))).

declaration(Head, Indicator, dynamic(Indicator)) :-
    predicate_property(Head, dynamic).
declaration(Head, Indicator, table(Indicator)) :-
    predicate_property(Head, tabled).

%   The user's operators are left out, since the program does not declare them.

write_clause(Clause) :-
    portray_clause(current_output, Clause, [module(system), portray(false)]).
