#include <fmt/format.h>

#include "explain/book_formats.hpp"
#include "solver/chess/text.hpp"

namespace endlore {
namespace {

using rules::Body;

constexpr std::string_view support = R"(
equals(Values, Name, Wanted) :-
    value(Values, Name, Value),
    Value == Wanted.

within(Values, Name, Low, High) :-
    value(Values, Name, Value),
    Value >= Low,
    Value =< High.

value(Values, Name, Value) :-
    (   memberchk(Name=Found, Values)
    ->  Value = Found
    ;   throw(error(existence_error(attribute, Name), _))
    ).
)";

std::string atom(std::string text) {
  replace_all(text, "\\", "\\\\");
  replace_all(text, "'", "\\'");
  return "'" + text + "'";
}

std::string goal_of(const rules::Feature& feature, const rules::Test& test) {
  if (feature.type == rules::Feature::Integer)
    return fmt::format("within(Values, {}, {}, {})", atom(feature.name), test.low, test.high);
  const std::string value = feature.type == rules::Feature::Named ? feature.value_names[test.low]
                                                                  : std::array{"no", "yes"}[test.low];
  return fmt::format("{}equals(Values, {}, {})", test.is_denied ? "\\+ " : "", atom(feature.name),
                     atom(value));
}

std::string goal_of(const rules::Book& book, const Body& body, std::size_t indent) {
  if (body.kind == Body::IsTest) return goal_of(book.features[body.test.feature], body.test);
  if (body.kind == Body::IsConcept)
    return fmt::format("holds({}, Values)", atom(book.concepts[body.mention].name));
  if (body.items.empty()) return body.kind == Body::Any ? "(Values = _, fail)" : "Values = _";
  const std::string negation = body.kind == Body::None ? "\\+ " : "";
  const std::string margin(indent + negation.size(), ' ');
  std::vector<std::string> goals;
  goals.reserve(body.items.size());
  for (const Body& item : body.items) goals.push_back(goal_of(book, item, margin.size() + 4));
  const std::string joint = body.kind == Body::All ? ",\n" + margin + "    " : "\n" + margin + ";   ";
  return fmt::format("{}(   {}\n{})", negation, fmt::join(goals, joint), margin);
}

}  // namespace

std::string to_prolog(const rules::Book& book) {
  std::string text =
      fmt::format(":- encoding(utf8).\n:- module({}, [class/2]).\n\n", atom(book.name + "_book"));
  text +=
      "%!  class(+Values, -Class) is det.\n%\n%   Values is a list of Name=Value, for these attributes:\n%\n";
  for (const rules::Feature& feature : book.features)
    text += fmt::format("%     - {}: {}\n", feature.name, feature.question);
  if (!book.exceptions.empty())
    text += fmt::format("%\n%   The book's {} exceptions are positions, and are left out.\n",
                        book.exceptions.size());
  text += "\n";
  for (const auto& [label, mention] : book.cases) {
    text += fmt::format("class(Values, Class) :-\n    holds({}, Values),\n    !,\n    Class = {}.\n",
                        atom(book.concepts[mention].name), atom(book.classes[label].name));
  }
  text += fmt::format("class(_, {}).\n", atom(book.classes[book.otherwise].name));
  for (const rules::Concept& one : book.concepts) {
    text += fmt::format("\n% {}\nholds({}, Values) :-\n    {},\n    !.\n", one.text, atom(one.name),
                        goal_of(book, one.body, 4));
  }
  return text.append(support);
}

}  // namespace endlore
