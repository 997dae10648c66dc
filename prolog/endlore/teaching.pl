:- module(endlore_teaching,
          [ teach/4                     % +Name, +Example, :Options, -Rule
          ]).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(library(option)).
:- autoload(library(readutil), [read_line_to_string/2]).
:- use_module(core).
:- use_module(attributes).

/** <module> Learning a concept by asking
*/

:- meta_predicate teach(+, +, :, -).

%!  teach(+Name, +Example, :Options, -Rule) is det.
%
%   Generalises the position Example a step at a time, by asking about other positions, as `endlore
%   teach` does. The concept becomes the attribute Name. Rule is its definition, as `all(Tests)` or
%   `any(Rules)`. The user answers at the terminal, unless Options has one of the first three:
%
%     - predicate(:Holds)
%       `call(Holds, Position)` succeeds for yes.
%     - teacher(:Answer)
%       `call(Answer, Number, Position, Reply)` answers question Number with `yes` or `no`; or takes
%       back the last answer with `back`, or an earlier one with `back(Number)`.
%     - table(true)
%       Yes wherever the outcome is that of Example.
%     - text(+Sentence)
%       The concept in words.
%     - examples(+Positions)
%       More examples, for other ways in which the concept can hold.
%     - attributes(+Names)
%       Built-in attributes that it may use, beside the relations and the user's own.
%     - save(+File)
%       Adds the concept to a file for load_concepts/1 and `--define`.
%     - questions(-Count)
%       How many answers stand at the end.
%
%   @error domain_error(teachable_concept, Name) if the answers fit no concept that can be said.

teach(Name, Example, Module:Options, Rule) :-
    must_be(atom, Name),
    check_options(teach_option,
                  [ predicate(callable), teacher(callable), table(boolean), text(text), examples(list),
                    attributes(list(atom)), save(text), questions(any)
                  ], Options),
    option(text(Text), Options, ''),
    option(examples(More), Options, []),
    option(attributes(Attributes), Options, []),
    lexicon(Known),
    native(open_lesson(Known, Name, Text, [Example|More], Attributes), Lesson),
    hold(Lesson, [Example|More], Module, Options),
    native(outcome(Lesson), Clauses-Json),
    adopt_concepts(Json),
    forall(option(save(File), Options), native(write_concept(Lesson, File), _)),
    native(answers(Lesson), Count),
    ignore(option(questions(Count), Options)),
    (   Clauses = [Only]
    ->  Rule = Only
    ;   Rule = any(Clauses)
    ).

hold(Lesson, Examples, Module, Options) :-
    (   option(table(true), Options)
    ->  tables(Tables),
        native(ask_table(Lesson, Tables), _)
    ;   option(predicate(Holds), Options)
    ->  forall(member(Example, Examples), require_example(Module:Holds, Example)),
        ask_all(Lesson, by_predicate(Module:Holds))
    ;   option(teacher(Answer), Options)
    ->  ask_all(Lesson, by_teacher(Module:Answer))
    ;   ask_all(Lesson, by_user),
        native(conclusion_text(Lesson), Conclusion),
        format('~n~w', [Conclusion])
    ).

require_example(Holds, Example) :-
    (   \+ call(Holds, Example)
    ->  throw(error(domain_error(example, Example), context(_, 'the predicate does not hold for it')))
    ;   true
    ).

ask_all(Lesson, Source) :-
    (   native(next_question(Lesson), [Position-Shown])
    ->  native(answers(Lesson), Given),
        reply(Source, Given, Position, Shown, Reply),
        obey(Reply, Lesson, Given, Position),
        ask_all(Lesson, Source)
    ;   true
    ).

reply(by_predicate(Holds), _, Position, _, Reply) :-
    (   \+ call(Holds, Position)
    ->  Reply = no
    ;   Reply = yes
    ).
reply(by_teacher(Answer), Given, Position, _, Reply) :-
    Number is Given + 1,
    (   call(Answer, Number, Position, Found)
    ->  must_be(ground, Found),
        Reply = Found
    ;   existence_error(reply, Position)
    ).
reply(by_user, Given, _, Shown, Reply) :-
    write(Shown),
    repeat,
    write('Does the concept hold here? [yes, no, back, back N] '),
    flush_output,
    read_line_to_string(current_input, Line),
    (   Line == end_of_file
    ->  existence_error(reply, end_of_file)
    ;   string_lower(Line, Lower),
        split_string(Lower, " ", " .\t\r", Words),
        typed_reply(Words, Given, Reply)
    ),
    !.

typed_reply([Word], _, yes) :-
    memberchk(Word, ["y", "yes"]).
typed_reply([Word], _, no) :-
    memberchk(Word, ["n", "no"]).
typed_reply([Word], Given, back) :-
    Given > 0,
    memberchk(Word, ["b", "back", "undo"]).
typed_reply(["back", Digits], Given, back(Number)) :-
    between(1, Given, Number),
    format(string(Digits), '~d', [Number]).

obey(Reply, Lesson, Given, Position) :-
    (   memberchk(Reply, [yes, no])
    ->  native(tell(Lesson, Position, Reply), _)
    ;   memberchk(Reply-Number, [back-Given, back(Number)-Number])
    ->  native(take_back(Lesson, Number), _)
    ;   domain_error(reply, Reply)
    ).
