:- module(endlore_server, []).
:- use_module(library(apply)).
:- use_module(library(lists)).
:- use_module(library(endlore)).
:- use_module(attributes, [declared_json/1]).
:- use_module(plans, [reasoning_about/3]).
:- use_module(plans/story, [words_for/2]).
:- autoload(library(http/json), [atom_json_dict/3]).

/** <module> Answers for the C++ code, which runs this in a process of its own

Each request is a term on standard input. Each reply is one line: `=` and the answer, or `!` and a
message. The other end is `prolog/native/interpreter.cpp`.
*/

:- public serve/0.
:- dynamic program/3, load_fault/1, is_loading/0.

most_inferences(20_000_000).

serve :-
    stream_property(In, alias(user_input)),
    stream_property(Out, alias(user_output)),
    set_stream(In, encoding(utf8)),
    set_stream(Out, encoding(utf8)),
    set_stream(Out, buffer(full)),
    set_prolog_flag(encoding, utf8),
    prompt(_, ''),
    % Whatever the user's code prints must not be taken for a reply.
    set_stream(user_error, alias(user_output)),
    set_output(user_error),
    repeat,
    read_term(In, Request, []),
    (   Request == end_of_file
    ->  !
    ;   catch(reply(Request, Out), Error, complain(Request, Error, Out)),
        flush_output(Out),
        fail
    ).

reply(Request, Out) :-
    once(answer(Request, Answer)),
    write(Out, =),
    write(Out, Answer),
    nl(Out).

answer(ask(Number, Position), Answer) :-
    program(Number, Kind, Predicate),
    most_inferences(Most),
    (   Kind == teacher
    ->  (   call(Predicate, Position)
        ->  Answer = 1
        ;   Answer = 0
        )
    ;   call_with_inference_limit(endlore_attributes:predicate_value(Kind, Predicate, Position, Value), Most, Ending),
        (   Ending == inference_limit_exceeded
        ->  throw(format('it has no answer after ~D inferences', [Most]))
        ;   encoded(Kind, Value, Answer)
        )
    ).
answer(define(Number, Name, Type, Source), ok) :-
    format(atom(Module), 'attribute_~d', [Number]),
    % A program may have a predicate with the name of one of the library's.
    add_import_module(Module, endlore, start),
    setup_call_cleanup(open_string(Source, Stream),
                       strictly(load_files(Module:Module, [stream(Stream), silent(true)])),
                       close(Stream)),
    nth0(Type, ["yes/no", "named", "integer"], Kind),
    assertz(program(Number, Kind, Module:Name)).
answer(consult(Number, Name, File), ok) :-
    consult_file(File),
    (   current_predicate(user:Name/1)
    ->  assertz(program(Number, teacher, user:Name))
    ;   throw(format('~w does not define ~q/1', [File, Name]))
    ).
answer(declarations(File), Json) :-
    consult_file(File),
    (   endlore_attributes:own(_, _, _)
    ->  declared_json(Json)
    ;   throw(format('it declares no attribute. Add a directive such as ~w',
                     [':- declare_attribute(my_predicate, [yes("the wording")]).']))
    ).
answer(rules(File), ok) :-
    consult_file(File).
answer(plan(Position, Options), Json) :-
    most_inferences(Most),
    call_with_inference_limit(reasoning_about(Position, Options, Reasoning), Most, Ending),
    (   Ending == inference_limit_exceeded
    ->  throw(format('the rules about plans have no answer after ~D inferences', [Most]))
    ;   Reasoning = reasoning(Result, Move, Nodes, Plans, Text),
        maplist(trial_dict, Plans, Trials),
        atom_json_dict(Json, _{result: Result, move: Move, nodes: Nodes, plans: Trials, text: Text},
                       [as(string), width(0)])
    ).

trial_dict(tried(plan(Side, Aim, Method), Rule, Outcome, Nodes, Line),
           _{side: Side, aim: Aim, method: Term, text: Words, rule: Name, outcome: Outcome, nodes: Nodes, line: Line}) :-
    format(string(Term), '~q', [Method]),
    format(string(Name), '~w', [Rule]),
    words_for(Method, Found),
    text_to_string(Found, Words).

encoded("yes/no", yes, 1) :- !.
encoded("yes/no", no, 0).
encoded("integer", Value, Bounded) :-
    Bounded is max(-1_000_000, min(1_000_000, Value)).
encoded("named", Value, Quoted) :-
    format(string(Quoted), '~q', [Value]).

consult_file(File) :-
    (   exists_file(File)
    ->  true
    ;   throw(format('there is no such file', []))
    ),
    user:use_module(library(endlore)),
    strictly(load_files(user:File, [silent(true)])).

%   Loading goes on after an error, and only prints it. Here the first one ends the request.

strictly(Loading) :-
    setup_call_cleanup(assertz(is_loading), Loading, retractall(is_loading)),
    (   retract(load_fault(Message))
    ->  retractall(load_fault(_)),
        throw(format('~w', [Message]))
    ;   true
    ).

:- multifile user:message_hook/3.

user:message_hook(Term, error, _) :-
    is_loading,
    message_of(Term, Message),
    (   \+ subsumes_term(error(syntax_error(_), _), Term),
        source_location(_, Line)
    ->  format(string(Placed), 'line ~d: ~w', [Line, Message])
    ;   Placed = Message
    ),
    assertz(load_fault(Placed)).

complain(Request, Error, Out) :-
    message_of(Error, Message),
    (   ( Request = ask(_, Position) ; Request = plan(Position, _) )
    ->  format(Out, '!in \'~w\': ~w~n', [Position, Message])
    ;   format(Out, '!~w~n', [Message])
    ).

message_of(Term, Message) :-
    message_to_string(Term, Lines),
    normalize_space(string(Message), Lines).
