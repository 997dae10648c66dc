#include "attributes/pattern.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

int value_in(const Attribute& attribute, std::string_view text, std::string_view test) {
  if (const std::optional<int> value = attribute.parse_value(trimmed(text))) {
    if (*value >= attribute.values().low && *value <= attribute.values().high) return *value;
  }
  std::vector<std::string> names;
  for (int value = attribute.values().low; value <= attribute.values().high; ++value)
    names.push_back(attribute.value_name(value));
  throw InputError(fmt::format("the test {}: {} is not a value of {}, which has {}", cited(test),
                               cited(trimmed(text)), attribute.name(),
                               attribute.type() == AttributeType::Integer
                                   ? names.front() + " to " + names.back()
                                   : joined(names, ", ")));
}

std::vector<std::string> tests_in(std::string_view text) {
  std::string all(text);
  replace_all(all, " and ", ",");
  std::vector<std::string> tests;
  for (const std::string_view test : split(all, ',')) {
    if (!trimmed(test).empty()) tests.emplace_back(trimmed(test));
  }
  return tests;
}

}  // namespace

Pattern::Pattern(const Vocabulary& vocabulary, std::string_view text) {
  for (const std::string& words : tests_in(text)) {
    AttributeTest& test = tests_.emplace_back(parse(vocabulary, words));
    test.attribute = &attributes_->emplace_back(*test.attribute);
  }
}

AttributeTest Pattern::parse(const Vocabulary& vocabulary, std::string_view test) {
  const std::size_t sign = test.find_first_of("=<>!", 1);
  if (sign == std::string_view::npos) {
    const int wanted = test.starts_with('!') ? 0 : 1;
    const Attribute& attribute = vocabulary.named(trimmed(test, "! "));
    if (attribute.type() == AttributeType::YesNo)
      return {.attribute = &attribute, .values = {wanted, wanted}};
    throw InputError(fmt::format("the test {} needs a value, as in {}={}", cited(test), attribute.name(),
                                 attribute.value_name(attribute.values().low)));
  }
  const Attribute& attribute = vocabulary.named(trimmed(test.substr(0, sign)));
  const std::size_t end = std::min(test.size(), test.find_first_not_of("=<>!", sign));
  const std::string_view relation = test.substr(sign, end - sign);
  const std::string_view rest = test.substr(end);
  const bool is_equality = relation == "=" || relation == "==" || relation == "!=";
  const std::size_t dots = is_equality ? rest.find("..") : std::string_view::npos;
  if (attribute.type() != AttributeType::Integer && (!is_equality || dots != std::string_view::npos)) {
    throw InputError(fmt::format("the test {}: {} is not a number, so use = or != with one value",
                                 cited(test), attribute.name()));
  }
  const int value = value_in(attribute, rest.substr(0, dots), test);
  Interval values = attribute.values();
  if (is_equality) {
    values = {value,
              dots == std::string_view::npos ? value : value_in(attribute, rest.substr(dots + 2), test)};
  } else if (relation == "<" || relation == "<=") {
    values.high = relation == "<" ? value - 1 : value;
  } else if (relation == ">" || relation == ">=") {
    values.low = relation == ">" ? value + 1 : value;
  } else {
    throw InputError(fmt::format("the test {}: use one of = != < <= > >=", cited(test)));
  }
  if (values.low > values.high)
    throw InputError(fmt::format("the test {} can hold for no value", cited(test)));
  return {.attribute = &attribute, .values = values, .is_denied = relation == "!="};
}

bool Pattern::matches(const Position& position) const {
  return std::ranges::all_of(tests_, [&](const AttributeTest& test) { return test.holds_in(position); });
}

PositionFilter Pattern::on_pawns() const {
  Pattern part = *this;
  std::erase_if(part.tests_, [](const AttributeTest& test) { return !test.attribute->needs_only_pawns(); });
  return std::bind_front(&Pattern::matches, part);
}

Domain Pattern::narrowed(Domain domain) const {
  if (!tests_.empty())
    domain.narrow({.wants = std::bind_front(&Pattern::matches, *this), .may_want = on_pawns()});
  return domain;
}

Domain Pattern::sliced(Domain domain) const {
  domain.narrow({.wants = {}, .may_want = on_pawns()});
  return domain;
}

std::string Pattern::describe() const {
  std::vector<std::string> sentences;
  sentences.reserve(tests_.size());
  for (const AttributeTest& test : tests_) sentences.push_back(test.say());
  return joined(sentences, ", and ");
}

std::vector<std::string> names_in_tests(std::string_view text) {
  std::vector<std::string> names;
  for (const std::string& test : tests_in(text)) {
    const std::string_view name = trimmed(test, "! ");
    names.emplace_back(trimmed(name.substr(0, name.find_first_of("=<>!"))));
  }
  return names;
}

}  // namespace endlore
