#pragma once

#include <bitset>
#include <span>

#include "attributes/attribute_test.hpp"
#include "attributes/vocabulary.hpp"

namespace endlore {

inline constexpr std::size_t most_statements = 1024;
/// A set of the statements of one description.
using Statements = std::bitset<most_statements>;

/// Tests that must all hold.
class Trial {
 public:
  explicit Trial(std::vector<AttributeTest> tests) : tests_(std::move(tests)) {}

  bool holds(const Position& position) const {
    return std::ranges::all_of(tests_, [&](const AttributeTest& test) { return test.holds_in(position); });
  }
  const std::vector<AttributeTest>& tests() const { return tests_; }
  std::vector<std::string> sentences() const;
  /// As `Pattern` reads them.
  std::string text() const;

 private:
  std::vector<AttributeTest> tests_;
};

/// All that is true of one example: MARVIN's primary description. A number gives a statement for each bound
/// that it keeps, so that a step can loosen a bound as well as drop it.
class Description {
 public:
  /// The attributes must outlive this. Those from `first_concept` on are concepts, which are preferred to
  /// relations. Throws InputError past `most_statements`.
  Description(std::span<const Attribute> attributes, std::size_t first_concept, const Position& example);

  const Statements& all() const { return all_; }
  /// For each statement, the chance that a concept needs it, before any answer. They come likeliest first.
  const std::vector<double>& chances() const { return chances_; }

  /// Those of `among` that are false in the position.
  Statements broken_by(const Position& position, const Statements& among) const;
  Trial trial(const Statements& statements) const;

 private:
  struct Statement {
    std::size_t attribute = 0;
    Interval values;
    double chance = 0;
  };

  std::span<const Attribute> attributes_;
  std::vector<Statement> statements_;
  std::vector<double> chances_;
  Statements all_;
  /// By attribute, and then by the height of its value above the lowest.
  std::vector<std::vector<Statements>> broken_;
  std::vector<Statements> about_;
};

/// Calls `visit` with the number of each statement, in rising order.
template <typename Visit>
void for_each_in(const Statements& set, Visit visit) {
  for (std::size_t number = set._Find_first(); number < set.size(); number = set._Find_next(number))
    visit(number);
}

}  // namespace endlore
