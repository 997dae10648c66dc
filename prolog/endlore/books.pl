:- module(endlore_books,
          [ load_book/2,                % +NameOrFile, -Book
            load_book/3,                % +NameOrFile, -Book, +Options
            save_book/2,                % +Book, +File
            print_book/1,               % +Book
            book_property/2,            % +Book, ?Property
            book_rule/3,                % +Book, ?Concept, -Body
            classify/3,                 % +Book, +Case, -Class
            why/3,                      % +Book, +Case, -Proof
            print_proof/1,              % +Proof
            phase/2,                    % +Position, -Phase
            phase/3,                    % +Book, +Position, -Phase
            advice/3,                   % +Position, -Goal, ?Move
            advice/4,                   % +Book, +Position, -Goal, ?Move
            defence/3                   % +Position, -Goal, ?Move
          ]).
:- use_module(library(apply)).
:- use_module(library(error)).
:- use_module(library(lists)).
:- use_module(core).
:- use_module(attributes).

/** <module> Rule books
*/

%!  load_book(+NameOrFile, -Book) is det.
%!  load_book(+NameOrFile, -Book, +Options) is det.
%
%   Book is a handle on a rule book: a file, or one that ships, such as `'KPKR'`. If it has attributes
%   that are written in Prolog, Options must have `allow_code(true)`.
%
%   @error domain_error(rule_book, NameOrFile) if there is none, the file is not one, or it has code
%   that is not allowed.

load_book(NameOrFile, Book) :-
    load_book(NameOrFile, Book, []).

load_book(NameOrFile, Book, Options) :-
    must_be(var, Book),
    permitted_interpreter(Options, Interpreter),
    native(open_book(NameOrFile, Interpreter), Book).

%!  save_book(+Book, +File) is det.
%
%   Writes the file that the command line and load_book/2 read.

save_book(Book, File) :-
    native(save_book(Book, File), _).

%!  print_book(+Book) is det.
%
%   Writes the rules in English to the current output, as `endlore show` does.

print_book(Book) :-
    native(book_text(Book), Text),
    write(Text).

%!  book_property(+Book, ?Property) is nondet.
%
%   Property is `domain(Atom)`, `target(Atom)`, `classes(List)`, `attributes(List)` or
%   `conditions(Count)`. A book that was checked also has `examples(Count)` and `errors(Count)`.

book_property(Book, Property) :-
    native(properties(Book), Properties),
    matching_member(Property, Properties).

%!  book_rule(+Book, +Concept, -Body) is semidet.
%!  book_rule(+Book, -Concept, -Body) is multi.
%
%   Body defines Concept. The top concept comes first, and is `cases(Pairs, Otherwise)`, where Pairs
%   is a list of `Class-concept(Name)`; it is called `result` if the book has one top rule. Any other
%   body is one of:
%
%     - `all(Bodies)`, `any(Bodies)` or `none(Bodies)`
%     - `concept(Name)`
%     - `Attribute = Value` or `Attribute \= Value`
%     - `Attribute >= Low`, `Attribute =< High` or `between(Low, High, Attribute)`
%     - `Attribute > Low`, for a number in a book about data
%
%   A decision tree has one concept, whose body is `class(Class)` or `tree(Pairs)`, where Pairs is a
%   list of `Test-Subtree`.

book_rule(Book, Concept, Body) :-
    native(rules(Book), Pairs),
    matching_member(Concept-Body, Pairs).

%!  classify(+Book, +Case, -Class) is det.
%
%   Class is what Book says of Case, such as `'white-wins'`, `draw` or `'black-wins'`. Case is a
%   position, with the colours either way round, or a list of `Name=Value`. No table is read.
%
%   @error domain_error(book_position, Position) if the book is about another ending.
%   @error existence_error(attribute, Name) if a list lacks a value that the book tests.

classify(Book, Case, Class) :-
    (   values_for(Book, Case, Values)
    ->  native(proof_for_values(Book, Values), proof(Class, _))
    ;   native(class_of_position(Book, Case), Class)
    ).

%   Fails for a position and a book about an ending, which finds the values itself.

values_for(Book, Case, Values) :-
    (   ( Case == [] ; subsumes_term([_=_|_], Case) )
    ->  Values = Case
    ;   native(is_about_data(Book), true),
        book_property(Book, attributes(Names)),
        maplist(value_in(Case), Names, Values)
    ).

value_in(Position, Name, Name=Value) :-
    attribute(Position, Name, Value).

%!  why(+Book, +Case, -Proof) is det.
%
%   Proof is `proof(Class, Reasons)`, with the Class of classify/3. Each reason is
%   `because(Claim, Text, Reasons)`, where Text is a string and Claim is one of:
%
%     - `concept(Name)`: the concept holds
%     - `Name = Value`: the attribute has this value, with the colours as the book has them
%     - `attribute(Name)`: the same, for a number or an unknown value in a book about data
%     - `remark`: anything else, such as a concept that does not apply

why(Book, Case, Proof) :-
    (   values_for(Book, Case, Values)
    ->  native(proof_for_values(Book, Values), Proof)
    ;   native(proof_for_position(Book, Case), Proof)
    ).

%!  print_proof(+Proof) is det.
%
%   Writes the reasons to the current output, in the words of `endlore explain`.

print_proof(Proof) :-
    must_be(nonvar, Proof),
    (   Proof = proof(_, Reasons),
        maplist(print_reason(2), Reasons)
    ->  true
    ;   type_error(proof, Proof)
    ).

print_reason(Indent, because(_, Text, Reasons)) :-
    native(paragraph(Text, Indent), Lines),
    write(Lines),
    Deeper is Indent + 2,
    maplist(print_reason(Deeper), Reasons).

%!  phase(+Position, -Phase) is semidet.
%!  phase(+Book, +Position, -Phase) is semidet.
%
%   The depth of Position lies in band number Phase, counted from the deepest. The first uses the
%   book that ships for the winner's men. They fail for a draw, a mate, or wins that the book is not
%   about. These read the table; classify/3 gives the phase that the rules see.
%
%   With a page of stages, such as 'KRKP-stages', Phase is the stage that its rules see. That needs
%   the winner to move, and a win of more than one move.
%
%   @error existence_error(phase_book, Material) if none ships.

phase(Position, Phase) :-
    winner(Position, Winner, Moves),
    shipped_for(Position, Winner, phase, Book),
    native(phase(Book, Position, Winner, Moves), [Phase]).

phase(Book, Position, Phase) :-
    winner(Position, Winner, Moves),
    native(phase(Book, Position, Winner, Moves), [Phase]).

winner(Position, Winner, Moves) :-
    tables(Tables),
    native(value(Tables, Position, dtc), value(Result, _, Moves)),
    native(state(Position), state(Turn, _, _)),
    memberchk(Result-Turn-Winner, [win-Turn-Turn, loss-white-black, loss-black-white]).

%!  advice(+Position, -Goal, ?Move) is nondet.
%!  advice(+Book, +Position, -Goal, ?Move) is nondet.
%
%   Goal is the number of the lowest goal that the side to move can force, and Move is a quickest way
%   there. The first uses the book that ships for that side's men. They fail if the advice names no
%   move. No table is read.
%
%   @error existence_error(advice_book, Material) if none ships.

advice(Position, Goal, Move) :-
    native(state(Position), state(Turn, _, _)),
    shipped_for(Position, Turn, advice, Book),
    advice(Book, Position, Goal, Move).

advice(Book, Position, Goal, Move) :-
    native(plan(Book, Position), [Goal-Moves]),
    (   var(Move)
    ->  member(Move, Moves)
    ;   native(play(Position, Move), [Usual-_]),
        memberchk(Usual, Moves)
    ).

%!  defence(+Position, -Goal, ?Move) is nondet.
%
%   As advice/3, by the defence that ships for the men of the side to move: Move is a quickest way to the
%   set-up number Goal, and keeps the draw. advice/4 takes any other defence.
%
%   @error existence_error(defence_book, Material) if none ships.

defence(Position, Goal, Move) :-
    native(state(Position), state(Turn, _, _)),
    memberchk(Turn-Attacker, [white-black, black-white]),
    shipped_for(Position, Attacker, defence, Book),
    advice(Book, Position, Goal, Move).

%   Shipped books have the side that plays to win as White. This fails if only the other side has one.

shipped_for(Position, Side, Target, Book) :-
    native(swapped(Position), Swapped),
    memberchk(Side-Ours-Theirs, [white-Position-Swapped, black-Swapped-Position]),
    native(material(Ours), Material),
    (   shipped(Material, Target, [Book])
    ->  true
    ;   native(material(Theirs), Other),
        shipped(Other, Target, []),
        atom_concat(Target, '_book', Kind),
        throw(error(existence_error(Kind, Material), context(_, 'none ships; learn/3 makes one')))
    ).

:- dynamic fetched/3.
:- volatile fetched/3.

shipped(Material, Target, Books) :-
    (   fetched(Material, Target, Found)
    ->  true
    ;   native(shipped(Material, Target), Found),
        assertz(fetched(Material, Target, Found))
    ),
    Books = Found.
