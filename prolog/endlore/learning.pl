:- module(endlore_learning,
          [ learn/3,                    % +Material, +Options, -Book
            induce/3,                   % +Examples, +Options, -Book
            derive/3                    % +Material, +Options, -Patterns
          ]).
:- use_module(library(apply)).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(library(option)).
:- use_module(core).
:- use_module(attributes).

/** <module> Inducing rules
*/

%!  learn(+Material, +Options, -Book) is det.
%
%   Does what `endlore learn` does, with the user's attributes beside the built-in ones. Options:
%
%     - target(+Target)
%       `result` (the default), `phase`, `advice` or `defence`.
%     - where(+Tests), structure(+File), exact(+Boolean), sample(+Count)
%       For results. Tests is a list of attribute tests, as position/3 takes them.
%     - max_conditions(+Count)
%       For results and phases.
%     - effort(+Count)
%       For results and advice.
%     - winner(+Color)
%       For phases and advice.
%     - bands(+Depths)
%       For phases.
%     - lookahead(+Moves), max_goals(+Count)
%       For advice.
%     - defender(+Color), lookahead(+Moves), structure(+File), max_conditions(+Count), effort(+Count)
%       For a defence.
%
%   @error domain_error(learn_option, Option) if it is unknown, or is for another target.
%   @error domain_error(learning_task, Material-Options) if they do not go together, or one of the
%   user's attributes is at fault.

learn(Material, Options, Book) :-
    must_be(var, Book),
    must_be(list, Options),
    option(target(Target), Options, result),
    must_be_one_of(target, [result, phase, advice, defence], Target),
    target_options(Target, Known),
    check_options(learn_option, [target(atom)|Known], Options),
    maplist(native_option, Options, Native),
    tables(Tables),
    lexicon(Lexicon),
    native(learn(Tables, Lexicon, Material, Native), Book).

target_options(result, [where(list), structure(text), exact(boolean), max_conditions(integer), effort(integer),
                        sample(integer)]).
target_options(phase, [winner(oneof([white, black])), bands(list(integer)), max_conditions(integer)]).
target_options(advice, [winner(oneof([white, black])), lookahead(integer), max_goals(integer), effort(integer)]).
target_options(defence, [defender(oneof([white, black])), lookahead(integer), structure(text),
                         max_conditions(integer), effort(integer)]).

native_option(Option, Native) :-
    (   Option = where(Tests)
    ->  tests_text(Tests, Text),
        Native = where(Text)
    ;   Native = Option
    ).

%!  induce(+Examples, +Options, -Book) is det.
%
%   Does what `endlore induce` does. Each example is `Class-Values`, where Values is a list of
%   `Name=Value`; or `Class-Position`, which stands for all the attributes of that position. A value
%   that is absent, unbound or `?` is unknown. The book gives classes as atoms. Options:
%
%     - method(+Method)
%       `structured` (the default), `id3`, `acls` or `assistant`.
%     - max_conditions(+Count), effort(+Count)
%       For `structured`.
%     - prune(+Boolean)
%       For `assistant`, which prunes by default.
%
%   @error domain_error(examples, _) if nothing can be learned from them.

induce(Examples, Options, Book) :-
    must_be(var, Book),
    must_be(list(pair), Examples),
    must_be(list, Options),
    option(method(Method), Options, structured),
    Methods = [id3, acls, assistant, structured],
    must_be_one_of(method, Methods, Method),
    once(nth0(Number, Methods, Method)),
    method_options(Method, Known),
    check_options(induce_option, [method(atom)|Known], Options),
    maplist(described, Examples, Described),
    tables(Tables),
    native(induce(Tables, Described, Number, Options), Book).

method_options(id3, []).
method_options(acls, []).
method_options(assistant, [prune(boolean)]).
method_options(structured, [max_conditions(integer), effort(integer)]).

described(Class-Case, Class-Values) :-
    (   ( Case == [] ; subsumes_term([_=_|_], Case) )
    ->  Values = Case
    ;   findall(Name=Value, attribute(Case, Name, Value), Values)
    ).

%!  derive(+Material, +Options, -Patterns) is det.
%
%   Does what `endlore derive` does. Each pattern is `pattern(Name, Conditions, Formula, Text)`, of which
%   the last two are strings. Options:
%
%     - plans(+File)
%       Your own goals and plans.
%
%   @error domain_error(derivation, Material-Options) if there are no plans, or one cannot be proved.

derive(Material, Options, Patterns) :-
    check_options(derive_option, [plans(text)], Options),
    maplist(native_option, Options, Native),
    native(derive(Material, Native), Found),
    Patterns = Found.
