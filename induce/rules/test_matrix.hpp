#pragma once

#include <atomic>
#include <span>
#include <vector>

#include "induce/rules/bit_counts.hpp"
#include "induce/rules/examples.hpp"

namespace endlore::rules {

/// A column of a test matrix, or its opposite.
struct Literal {
  std::size_t column = 0;
  bool is_positive = true;

  Literal operator!() const { return {.column = column, .is_positive = !is_positive}; }
  bool operator==(const Literal&) const = default;
};

/// Every useful test of every feature, as a bit column over the examples: each threshold of a number, and
/// each named value.
class TestMatrix {
 public:
  /// Of tests that split the examples alike. If they are kept, the columns depend on the features alone.
  enum Repeats : std::uint8_t { Dropped, Kept };
  /// Bit i is example `order[i]`. Counting is quicker when similar examples are neighbours.
  TestMatrix(const Examples& examples, std::span<const std::size_t> order, Repeats repeats = Dropped);

  std::size_t columns() const { return tests_.size(); }
  std::size_t words() const { return words_; }
  const BitColumn& column(std::size_t number) const { return columns_[number]; }
  const Feature& feature_of(Literal literal) const { return features_[tests_[literal.column].feature]; }
  Test test_of(Literal literal) const {
    return literal.is_positive ? tests_[literal.column]
                               : opposite(feature_of(literal), tests_[literal.column]);
  }
  /// By class.
  const std::vector<ExampleSet>& classes() const { return classes_; }

  ExampleSet passing(const ExampleSet& set, Literal literal) const {
    return set.where(columns_[literal.column], literal.is_positive);
  }
  /// The columns in an order that follows from how they split the examples, and not from the order of the
  /// features or of their values.
  std::vector<std::size_t> by_content() const;
  /// Safe from several threads.
  Counts count(const ExampleSet& set) const;
  /// How many words of one column all counts so far have read. It bounds a search without a clock.
  std::uint64_t effort() const { return effort_; }

 private:
  std::vector<Feature> features_;
  std::size_t words_;
  std::vector<Test> tests_;
  std::vector<BitColumn> columns_;
  /// The same bits, with each word's columns side by side.
  std::vector<std::uint64_t> by_word_;
  std::vector<ExampleSet> classes_;
  mutable std::atomic<std::uint64_t> effort_ = 0;
};

}  // namespace endlore::rules
