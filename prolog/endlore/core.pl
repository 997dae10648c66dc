:- module(endlore_core,
          [ native/2,                   % +Request, -Answer
            tables/1,                   % -Tables
            without_tables/1,           % :Goal
            interpreter/1,              % -Interpreter
            permitted_interpreter/2,    % +Options, -Interpreter
            matching_member/2,          % ?Pattern, +List
            must_be_one_of/3,           % +Domain, +Values, @Value
            may_be_one_of/3,            % +Domain, +Values, @Value
            check_options/3             % +Domain, +Known, +Options
          ]).
:- use_module(library(apply)).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(library(option)).

/** <module> What the modules of library(endlore) share
*/

:- meta_predicate without_tables(0).

library_directory(Directory) :-
    module_property(endlore_core, file(File)),
    file_directory_name(File, Here),
    file_directory_name(Here, Directory).

%!  native(+Request, -Answer) is semidet.
%
%   Has the C++ code do the operation that Request names. They are in `prolog/native`.

:- library_directory(Directory),
   directory_file_path(Directory, endlore4pl, Library),
   use_foreign_library(Library).

%!  interpreter(-Interpreter) is det.
%
%   Tells the C++ code how to start this Prolog, for attributes that are written in it.

interpreter(swipl(Program, Library)) :-
    current_prolog_flag(executable, Program),
    library_directory(Library).

%!  permitted_interpreter(+Options, -Interpreter) is det.
%
%   The same if Options has `allow_code(true)`, and otherwise `none`.

permitted_interpreter(Options, Interpreter) :-
    check_options(load_option, [allow_code(boolean)], Options),
    (   option(allow_code(true), Options)
    ->  interpreter(Interpreter)
    ;   Interpreter = none
    ).

%!  without_tables(:Goal) is semidet.
%
%   Calls Goal once. If it asks for a table, that is a permission error.

without_tables(Goal) :-
    (   nb_current(endlore_in_attribute, true)
    ->  once(Goal)
    ;   b_setval(endlore_in_attribute, true),
        once(Goal),
        b_setval(endlore_in_attribute, false)
    ).

%!  tables(-Tables) is det.
%
%   All threads share one handle for as long as the environment stays the same.

:- dynamic opened/2.
:- volatile opened/2.

tables(_) :-
    nb_current(endlore_in_attribute, true),
    !,
    throw(error(permission_error(read, endlore_table, attribute),
                context(_, 'an attribute may not read a table, or its rules would explain nothing'))).
tables(Tables) :-
    setting_text('ENDLORE_TABLES', '', Directory),
    setting_text('ENDLORE_NO_SOLVE', '0', NoSolve),
    setting_text('ENDLORE_THREADS', '0', Threads),
    with_mutex(endlore_tables, tables(settings(Directory, NoSolve, Threads), Tables)).

tables(Settings, Tables) :-
    opened(Settings, Tables),
    !.
tables(Settings, Tables) :-
    Settings = settings(Directory, NoSolve, ThreadsText),
    (   NoSolve == '0'
    ->  Solves = true
    ;   Solves = false
    ),
    (   atom_number(ThreadsText, Threads)
    ->  must_be(between(0, 1024), Threads)
    ;   domain_error('ENDLORE_THREADS', ThreadsText)
    ),
    native(open_tables(Directory, Solves, Threads), Tables),
    retractall(opened(_, _)),
    assertz(opened(Settings, Tables)).

setting_text(Name, Default, Value) :-
    (   getenv(Name, Found),
        Found \== ''
    ->  Value = Found
    ;   Value = Default
    ).

%!  matching_member(?Pattern, +List) is nondet.
%
%   As member/2 for a ground List, but with no choice point after the last match.

matching_member(Pattern, List) :-
    exclude(\=(Pattern), List, Matches),
    member(Pattern, Matches).

%!  must_be_one_of(+Domain, +Values, @Value) is det.
%!  may_be_one_of(+Domain, +Values, @Value) is det.
%
%   A misspelt atom is `domain_error(Domain, Value)`, and not a silent failure. The second allows a
%   variable.

must_be_one_of(Domain, Values, Value) :-
    must_be(atom, Value),
    (   memberchk(Value, Values)
    ->  true
    ;   atomic_list_concat(Values, ', ', Listed),
        atom_concat('use one of ', Listed, Message),
        throw(error(domain_error(Domain, Value), context(_, Message)))
    ).

may_be_one_of(Domain, Values, Value) :-
    (   var(Value)
    ->  true
    ;   must_be_one_of(Domain, Values, Value)
    ).

%!  check_options(+Domain, +Known, +Options) is det.
%
%   Known is a list of `Name(Type)`, with the types of must_be/2. Any other option is
%   `domain_error(Domain, Option)`.

check_options(Domain, Known, Options) :-
    must_be(list, Options),
    maplist(check_option(Domain, Known), Options).

check_option(Domain, Known, Option) :-
    must_be(nonvar, Option),
    (   compound(Option),
        compound_name_arguments(Option, Name, [Value]),
        compound_name_arguments(Form, Name, [Type]),
        memberchk(Form, Known)
    ->  must_be(Type, Value)
    ;   domain_error(Domain, Option)
    ).
