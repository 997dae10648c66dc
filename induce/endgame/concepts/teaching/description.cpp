#include "induce/endgame/concepts/teaching/description.hpp"

#include <fmt/core.h>

#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

// People define concepts by what is so, and by where a man is more often than by where he may be.
constexpr double chance_of_a_concept = 0.15;
constexpr double chance_of_a_fact = 0.06;
constexpr double chance_of_a_denial = 0.004;
constexpr double chance_of_a_tight_limit = 0.02;
constexpr double chance_of_a_loose_limit = 0.002;

}  // namespace

std::vector<std::string> Trial::sentences() const {
  std::vector<std::string> sentences;
  sentences.reserve(tests_.size());
  for (const AttributeTest& test : tests_) sentences.push_back(test.say());
  return sentences;
}

std::string Trial::text() const {
  std::vector<std::string> tests;
  for (const auto& [attribute, values, is_denied] : tests_) {
    const std::string& name = attribute->name();
    if (attribute->type() == AttributeType::YesNo) {
      tests.push_back(values.low == 0 ? "!" + name : name);
    } else if (values.low == values.high) {
      tests.push_back(name + "=" + attribute->value_name(values.low));
    } else if (values.low == attribute->values().low) {
      tests.push_back(fmt::format("{}<={}", name, values.high));
    } else if (values.high == attribute->values().high) {
      tests.push_back(fmt::format("{}>={}", name, values.low));
    } else {
      tests.push_back(fmt::format("{}={}..{}", name, values.low, values.high));
    }
  }
  return joined(tests, ", ");
}

Description::Description(std::span<const Attribute> attributes, std::size_t first_concept,
                         const Position& example)
    : attributes_(attributes), broken_(attributes.size()), about_(attributes.size()) {
  for (std::size_t number = 0; number < attributes.size(); ++number) {
    const Attribute& attribute = attributes[number];
    const auto [low, high] = attribute.values();
    const int value = attribute.value(example);
    const bool is_concept = number >= first_concept;
    if (attribute.type() != AttributeType::Integer) {
      const double affirmed = is_concept ? chance_of_a_concept : chance_of_a_fact;
      const bool is_denial = attribute.type() == AttributeType::YesNo && value == 0;
      statements_.push_back({number, {value, value}, is_denial ? chance_of_a_denial : affirmed});
      continue;
    }
    for (int limit = value; limit < high; ++limit) {
      // Nearness is what counts in an ending, so a low limit is likelier than a high one.
      const double tight = chance_of_a_tight_limit * (value == low ? 2 : value - low > 2 ? 0.3 : 1);
      statements_.push_back({number, {low, limit}, limit == value ? tight : chance_of_a_loose_limit});
    }
    for (int limit = value; limit > low; --limit) {
      statements_.push_back(
          {number, {limit, high}, limit == value ? chance_of_a_tight_limit / 2 : chance_of_a_loose_limit});
    }
  }
  if (statements_.size() > most_statements) {
    throw InputError(fmt::format("the example has {} facts, and the limit is {}. Use fewer attributes",
                                 statements_.size(), most_statements));
  }
  std::ranges::stable_sort(statements_, std::greater(), &Statement::chance);
  for (std::size_t number = 0; number < attributes.size(); ++number)
    broken_[number].resize(attributes[number].values().high - attributes[number].values().low + 1);
  for (std::size_t number = 0; number < statements_.size(); ++number) {
    const auto& [attribute, values, chance] = statements_[number];
    const auto [low, high] = attributes[attribute].values();
    for (int value = low; value <= high; ++value)
      broken_[attribute][value - low][number] = value < values.low || value > values.high;
    all_.set(number);
    about_[attribute].set(number);
    chances_.push_back(chance);
  }
}

Statements Description::broken_by(const Position& position, const Statements& among) const {
  Statements broken;
  for (std::size_t number = 0; number < attributes_.size(); ++number) {
    const Attribute& attribute = attributes_[number];
    if ((about_[number] & among).any())
      broken |= broken_[number][attribute.value(position) - attribute.values().low];
  }
  return broken & among;
}

Trial Description::trial(const Statements& statements) const {
  std::vector<AttributeTest> tests;
  for_each_in(statements, [&](std::size_t number) {
    const Attribute* const attribute = &attributes_[statements_[number].attribute];
    const Interval values = statements_[number].values;
    const auto same = std::ranges::find(tests, attribute, &AttributeTest::attribute);
    if (same == tests.end()) return tests.push_back({attribute, values});
    same->values = {std::max(same->values.low, values.low), std::min(same->values.high, values.high)};
  });
  return Trial(std::move(tests));
}

}  // namespace endlore
