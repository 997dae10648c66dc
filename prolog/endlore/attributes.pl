:- module(endlore_attributes,
          [ attribute/3,                % +Position, ?Name, ?Value
            declare_attribute/2,        % :Name, +Options
            forget_attribute/1,         % +Name
            load_concepts/1,            % +File
            load_concepts/2,            % +File, +Options
            lexicon/1,                  % -Lexicon
            adopt_concepts/1,           % +Json
            declared_json/1,            % -Json
            tests_text/2                % +Tests, -Text
          ]).
:- use_module(library(apply)).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(library(option)).
:- autoload(library(http/json), [atom_json_dict/3]).
:- use_module(core).
:- autoload(source, [source_lines/2]).

/** <module> Attributes: the built-in ones, and the user's own
*/

:- meta_predicate declare_attribute(:, +).

%   own(Name, Kind, Fields): in the order of their definition. Kind is `predicate(Module)` or `saved`,
%   and Fields is a dict in the format of a file of concepts.

:- dynamic own/3.

%!  attribute(+Position, +Name, ?Value) is semidet.
%!  attribute(+Position, -Name, ?Value) is nondet.
%
%   The attribute Name of Position has Value: an integer, `yes`, `no` or another atom. No table is
%   read. `endlore attributes MATERIAL` lists the built-in names.
%
%   @error domain_error(attribute, Name) if the material has no such attribute.

attribute(Position, Name, Value) :-
    var(Name),
    !,
    built_in_pairs(Position, _, All),
    exclude(is_replaced, All, BuiltIn),
    findall(Own-Found, ( own(Own, _, _), own_value(Own, Position, Found) ), Owned),
    append(BuiltIn, Owned, Pairs),
    matching_member(Name-Value, Pairs).
attribute(Position, Name, Value) :-
    must_be(atom, Name),
    (   own_value(Name, Position, Found)
    ->  Value = Found
    ;   built_in_pairs(Position, Name, [_-Value])
    ).

is_replaced(Name-_) :-
    own(Name, _, _).

:- dynamic plain_lexicon/1.
:- volatile plain_lexicon/1.

built_in_pairs(Position, Name, Pairs) :-
    (   plain_lexicon(Lexicon)
    ->  true
    ;   native(open_lexicon('{"format": "endlore-concepts", "version": 1}', none, none), Lexicon),
        assertz(plain_lexicon(Lexicon))
    ),
    native(attributes(Lexicon, Position, Name), Pairs).

%   Fails if it is not the user's, or does not apply to the material.

own_value(Name, Position, Value) :-
    own(Name, Kind, Fields),
    !,
    (   Kind = predicate(Module)
    ->  native(oriented(Position, Fields.men), [Seen]),
        predicate_value(Fields.type, Module:Name, Seen, Found),
        (   Fields.type == "integer"
        ->  Value is max(Fields.low, min(Fields.high, Found))
        ;   Value = Found
        )
    ;   lexicon(Lexicon),
        native(own_attribute(Lexicon, Position, Name), [_-Value])
    ).

%   The server for recorded sources calls this too.

:- public predicate_value/4.

predicate_value("yes/no", Predicate, Position, Value) :-
    !,
    (   without_tables(call(Predicate, Position))
    ->  Value = yes
    ;   Value = no
    ).
predicate_value(Type, Predicate, Position, Value) :-
    (   without_tables(call(Predicate, Position, Value))
    ->  (   Type == "integer"
        ->  must_be(integer, Value)
        ;   must_be(atom, Value)
        )
    ;   Predicate = _:Name,
        throw(error(existence_error(attribute_value, Name),
                    context(_, 'it must have one wherever its men are on the board')))
    ).

%!  declare_attribute(:Name, +Options) is det.
%
%   Makes a predicate an attribute, which attribute/3, position/3, learn/3 and teach/4 then use. It
%   may stand as a directive, before or after the clauses. Options give one of three types:
%
%     - yes(+Sentence), no(+Sentence)
%       `Name(Position)` succeeds or fails. Without the second, the first is negated.
%     - range(+Low-High), says(+Sentence), unit(+Noun)
%       `Name(Position, Integer)`, with at most 100 values. One beyond the range counts as the nearest
%       in it. A `#` in Sentence stands for an amount, such as "at most 2 squares".
%     - values(+Pairs)
%       `Name(Position, Atom)`, where Pairs is a list of `Atom-Sentence`.
%
%   Any type may have:
%
%     - men(+Material)
%       The men that it needs, such as `'KPKR'`. It applies to each ending that has them, with the
%       colours swapped if need be. By default it applies to all.
%     - question(+Text)
%       For the glossary.
%     - lookahead(+Plies)
%       How far it plays ahead, from 0 to 6.
%
%   The predicate must give the same answer in each reflection/2, and may not read a table. A book
%   records its source, with the user's predicates that it calls.

declare_attribute(Module:Name, Options) :-
    must_be(atom, Name),
    check_options(attribute_option,
                  [ yes(text), no(text), range(pair), says(text), unit(text), values(list(pair)), men(text),
                    question(text), lookahead(between(0, 6))
                  ], Options),
    type_fields(Options, Typed, Sentence),
    format(string(Usual), 'Is it so that ~w?', [Sentence]),
    text_option(question, Options, Usual, Question),
    text_option(men, Options, 'KK', Men),
    option(lookahead(Plies), Options, 0),
    atom_string(Name, Named),
    Fields = Typed.put(_{name: Named, question: Question, men: Men, lookahead: Plies}),
    concepts_json([Fields.put(prolog, ["true."])], Json),
    interpreter(Interpreter),
    native(open_lexicon(Json, Interpreter, Name), _),
    record(Name, predicate(Module), Fields).

type_fields(Options, Fields, Sentence) :-
    (   option(range(Low-High), Options),
        option(says(_), Options)
    ->  must_be(integer, Low),
        must_be(integer, High),
        text_option(says, Options, '', Says),
        text_option(unit, Options, '', Unit),
        Fields = _{type: "integer", low: Low, high: High, sentence: Says, unit: Unit},
        (   Unit == ""
        ->  Amount = 'so many'
        ;   format(atom(Amount), 'so many ~ws', [Unit])
        ),
        atomic_list_concat(Parts, #, Says),
        atomic_list_concat(Parts, Amount, Sentence)
    ;   option(values(Pairs), Options)
    ->  maplist(value_fields, Pairs, Names, Texts, Entries),
        dict_pairs(Sentences, _, Entries),
        Fields = _{type: "named", values: Names, sentences: Sentences},
        atomic_list_concat(Texts, ', or that ', Sentence)
    ;   option(yes(_), Options)
    ->  text_option(yes, Options, '', Sentence),
        (   option(no(_), Options)
        ->  text_option(no, Options, '', No),
            Sentences = _{yes: Sentence, no: No}
        ;   Sentences = _{yes: Sentence}
        ),
        Fields = _{type: "yes/no", sentences: Sentences}
    ;   throw(error(domain_error(attribute_options, Options),
                    context(_, 'give its wording: yes(Text), or range(Low-High) and says(Text), or values(Pairs)')))
    ).

value_fields(Value-Sentence, Name, Text, Value-Text) :-
    must_be(atom, Value),
    atom_string(Value, Name),
    text_to_string(Sentence, Text).

text_option(Name, Options, Default, Text) :-
    Option =.. [Name, Given],
    option(Option, Options, Default),
    text_to_string(Given, Text).

%!  forget_attribute(+Name) is det.
%
%   Drops an attribute that was declared, loaded or taught, if there is one.

forget_attribute(Name) :-
    must_be(atom, Name),
    with_mutex(endlore_attributes, ( retractall(own(Name, _, _)), changed )).

%!  load_concepts(+File) is det.
%!  load_concepts(+File, +Options) is det.
%
%   Makes attributes of the definitions in a file that `endlore teach` or teach/4 saved, or in a
%   book. If some are in Prolog, Options must have `allow_code(true)`.
%
%   @error domain_error(concept_file, File) if it cannot be read, or has code that is not allowed.

load_concepts(File) :-
    load_concepts(File, []).

load_concepts(File, Options) :-
    permitted_interpreter(Options, Interpreter),
    native(read_concepts(File, Interpreter), Json),
    adopt_concepts(Json).

%   A predicate that is declared here stays as it is, and is not replaced by its own record.

adopt_concepts(Json) :-
    atom_json_dict(Json, Concepts, []),
    forall(( member(Fields, Concepts.definitions),
             atom_string(Name, Fields.name),
             \+ ( own(Name, predicate(_), _), get_dict(prolog, Fields, _) )
           ),
           record(Name, saved, Fields)).

%   A new definition keeps the place of the old one, since later ones may use it.

record(Name, Kind, Fields) :-
    with_mutex(endlore_attributes,
               (   findall(own(N, K, F), own(N, K, F), Old),
                   (   select(own(Name, _, _), Old, own(Name, Kind, Fields), New)
                   ->  true
                   ;   append(Old, [own(Name, Kind, Fields)], New)
                   ),
                   transaction(( retractall(own(_, _, _)), maplist(assertz, New) )),
                   changed
               )).

%   made(Stamp, Json, Lexicon): the last lexicon, and the state of the user's modules when it was made.

:- dynamic made/3.
:- volatile made/3.

changed :-
    (   retract(made(_, Json, Lexicon))
    ->  assertz(made(stale, Json, Lexicon))
    ;   true
    ).

%   lexicon(-Lexicon) is det: a handle on all of the user's attributes, as they are defined now.

lexicon(Lexicon) :-
    with_mutex(endlore_attributes, current_lexicon(Lexicon)).

current_lexicon(Lexicon) :-
    findall(Generation, user_generation(Generation), Stamp),
    (   made(Stamp, _, Lexicon)
    ->  true
    ;   declared_json(Json),
        (   made(_, Json, Lexicon)
        ->  true
        ;   interpreter(Interpreter),
            native(open_lexicon(Json, Interpreter, attributes), Lexicon)
        ),
        retractall(made(_, _, _)),
        assertz(made(Stamp, Json, Lexicon))
    ).

user_generation(Generation) :-
    once(own(_, predicate(_), _)),
    module_property(Module, class(user)),
    \+ sub_atom(Module, 0, _, _, endlore),
    module_property(Module, last_modified_generation(Generation)).

declared_json(Json) :-
    findall(Entry, own_entry(Entry), Entries),
    concepts_json(Entries, Json).

own_entry(Entry) :-
    own(Name, Kind, Fields),
    (   Kind = predicate(Module)
    ->  (   Fields.type == "yes/no"
        ->  Arity = 1
        ;   Arity = 2
        ),
        source_lines(Module:Name/Arity, Atoms),
        maplist(atom_string, Atoms, Lines),
        Entry = Fields.put(prolog, Lines)
    ;   Entry = Fields
    ).

concepts_json([], "{\"format\": \"endlore-concepts\", \"version\": 1}") :-
    !.
concepts_json(Entries, Json) :-
    atom_json_dict(Json, _{format: "endlore-concepts", version: 1, definitions: Entries},
                   [as(string), width(0)]).

%   tests_text(+Tests, -Text) is det: attribute tests as `--where` takes them.

tests_text(Tests, Text) :-
    maplist(test_text, Tests, Texts),
    atomic_list_concat(Texts, ', ', Text).

test_text(Test, Text) :-
    must_be(ground, Test),
    (   Test = between(Low, High, Name)
    ->  must_be(integer, Low),
        must_be(integer, High),
        format(atom(Text), '~q=~d..~d', [Name, Low, High])
    ;   Test = attribute(Name, Value)
    ->  test_text(Name = Value, Text)
    ;   Test =.. [Relation, Name, Value],
        memberchk(Relation-Sign, [(=)-(=), (\=)-'!=', (<)-(<), (=<)-'<=', (>)-(>), (>=)-(>=)])
    ->  must_be(atom, Name),
        must_be(atomic, Value),
        format(atom(Text), '~q~w~q', [Name, Sign, Value])
    ;   domain_error(position_constraint, Test)
    ).
