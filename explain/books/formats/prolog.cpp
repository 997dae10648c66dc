#include <fmt/core.h>

#include <numeric>

#include "explain/books/formats/formats.hpp"
#include "induce/rules/book/shown.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

using rules::Body;
using rules::Feature;

constexpr std::string_view support = R"(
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
)";

/// For a number, one that has this value.
std::string term_of(const Feature& feature, int value) {
  if (feature.type == Feature::Integer) return std::to_string(value);
  if (feature.type == Feature::Number) return fmt::format("{}", feature.number_with(value));
  return prolog_atom(feature.name_of(value));
}

std::string list_of(const Feature& feature, const std::vector<int>& values) {
  std::vector<std::string> terms;
  terms.reserve(values.size());
  for (const int value : values) terms.push_back(term_of(feature, value));
  return fmt::format("[{}]", joined(terms, ", "));
}

std::string goal_of(const Feature& feature, const rules::Test& test) {
  const std::string name = prolog_atom(feature.name);
  if (feature.type == Feature::Integer)
    return fmt::format("within(Values, {}, {}, {})", name, test.low, test.high);
  if (feature.type != Feature::Number)
    return fmt::format("{}one_of(Values, {}, {})", test.is_denied ? "\\+ " : "", name,
                       list_of(feature, {test.low}));
  std::vector<std::string> bounds;
  if (test.low > 0) bounds.push_back(fmt::format("above(Values, {}, {})", name, feature.cuts[test.low - 1]));
  if (test.high < feature.high)
    bounds.push_back(fmt::format("at_most(Values, {}, {})", name, feature.cuts[test.high]));
  return joined(bounds, ", ");
}

std::string attribute_facts(const rules::Book& book) {
  std::string text = book.features.empty() ? "\n:- dynamic attribute/3.\n" : "\n";
  for (const Feature& feature : book.features) {
    std::vector<int> values(feature.high - feature.low + 1);
    std::iota(values.begin(), values.end(), feature.low);
    const bool has_default = book.is_about_data() && book.tree.empty();
    text += fmt::format("attribute({}, {}, [{}]).\n", prolog_atom(feature.name),
                        feature.is_ordered() ? "number" : "names(" + list_of(feature, values) + ")",
                        has_default ? term_of(feature, feature.usual) : "");
  }
  return text;
}

std::string tree_clauses(const rules::Book& book) {
  std::string text = "class(Values, Class) :-\n    node(0, Values, Class).\n\n";
  for (std::size_t number = 0; number < book.tree.size(); ++number) {
    const rules::TreeNode& node = book.tree[number];
    if (node.is_leaf()) {
      text += fmt::format("node({}, _, {}).\n", number, prolog_atom(book.classes[node.label].name));
      continue;
    }
    const Feature& feature = book.features[node.test.feature];
    text += fmt::format("node({}, Values, Class) :-\n    (   ", number);
    for (std::size_t branch = 0; branch < node.branches.size(); ++branch) {
      const std::string goal =
          feature.is_ordered()
              ? goal_of(feature, branch == 0 ? node.test : rules::opposite(feature, node.test))
              : fmt::format("one_of(Values, {}, {})", prolog_atom(feature.name),
                            list_of(feature, node.branches[branch].values));
      text += fmt::format("{}\n    ->  node({}, Values, Class)\n    ;   ", goal, node.branches[branch].node);
    }
    text += fmt::format("node({}, Values, Class)\n    ).\n", node.branches[node.fallback].node);
  }
  return text;
}

std::string goal_of(const rules::Book& book, const Body& body, std::size_t indent) {
  if (body.kind == Body::IsTest) return goal_of(book.features[body.test.feature], body.test);
  if (body.kind == Body::IsConcept)
    return fmt::format("holds({}, Values)", prolog_atom(book.concepts[body.mention].name));
  if (body.items.empty()) return body.kind == Body::Any ? "(Values = _, fail)" : "Values = _";
  const std::string negation = body.kind == Body::None ? "\\+ " : "";
  const std::string margin(indent + negation.size(), ' ');
  std::vector<std::string> goals;
  goals.reserve(body.items.size());
  for (const Body& item : body.items) goals.push_back(goal_of(book, item, margin.size() + 4));
  const std::string joint = body.kind == Body::All ? ",\n" + margin + "    " : "\n" + margin + ";   ";
  return fmt::format("{}(   {}\n{})", negation, joined(goals, joint), margin);
}

}  // namespace

std::string prolog_atom(std::string_view text) {
  std::string quoted = "'";
  for (const char letter : text) {
    if (letter == '\\' || letter == '\'') quoted += '\\';
    quoted += static_cast<unsigned char>(letter) < ' ' ? fmt::format("\\x{:x}\\", static_cast<int>(letter))
                                                       : std::string(1, letter);
  }
  return quoted + "'";
}

std::string to_prolog(const rules::Book& book) {
  std::string text =
      fmt::format(":- encoding(utf8).\n:- module({}, [class/2]).\n\n", prolog_atom(book.domain + "_book"));
  text +=
      "%!  class(+Values, -Class) is det.\n%\n%   Values is a list of Name=Value, for these attributes:\n%\n";
  for (const rules::Feature& feature : book.features)
    text += fmt::format("%     - {}{}{}\n", rules::shown(feature.name), feature.question.empty() ? "" : ": ",
                        feature.question);
  if (!book.exceptions.empty())
    text += fmt::format("%\n%   The book's {} exceptions are positions, and are left out.\n",
                        book.exceptions.size());
  text += "\n";
  if (!book.tree.empty()) return text + tree_clauses(book) + attribute_facts(book).append(support);
  for (const auto& [label, mention] : book.cases) {
    text += fmt::format("class(Values, Class) :-\n    holds({}, Values),\n    !,\n    Class = {}.\n",
                        prolog_atom(book.concepts[mention].name), prolog_atom(book.classes[label].name));
  }
  text += fmt::format("class(_, {}).\n", prolog_atom(book.classes[book.otherwise].name));
  for (const rules::Concept& one : book.concepts) {
    text += fmt::format("\n% {}\nholds({}, Values) :-\n    {},\n    !.\n", one.heading(),
                        prolog_atom(one.name), goal_of(book, one.body, 4));
  }
  return text + attribute_facts(book).append(support);
}

}  // namespace endlore
