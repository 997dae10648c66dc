#pragma once

#include <span>
#include <vector>

#include "induce/rules/examples/bit_counts.hpp"
#include "induce/rules/examples/dataset.hpp"

namespace endlore::rules {

/// A column of a test matrix, or its opposite.
struct Literal {
  std::size_t column = 0;
  bool is_positive = true;

  Literal operator!() const { return {.column = column, .is_positive = !is_positive}; }
  bool operator==(const Literal&) const = default;
};

/// The answers to some tests, each as a column of bits over the examples.
class TestMatrix {
 public:
  /// Each threshold of a number and each named value, so that the columns depend on the features alone. Bit i
  /// is row `rows[i]`, which must have no unknown value. Counting is quicker when similar rows are
  /// neighbours.
  TestMatrix(const Dataset& data, std::span<const RowNumber> rows);

  const std::vector<Feature>& features() const { return features_; }
  const std::vector<Test>& tests() const { return tests_; }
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

  /// The columns in an order that follows from how they split the examples, and not from the order of the
  /// features or of their values.
  std::vector<std::size_t> by_content() const;
  /// In rising order, without those that split the examples as an earlier one does, or not at all.
  std::vector<std::size_t> distinct_columns() const;
  /// Safe from several threads.
  Counts count(const ExampleSet& set) const { return count_by_column(by_word_, columns(), set); }

 private:
  /// The answers of 64 examples. Different words may be set from different threads.
  void set(std::size_t column, std::size_t word, std::uint64_t bits) {
    columns_[column][word] = by_word_[(word * columns()) + column] = bits;
  }

  /// The column or its opposite, whichever leaves out the first example.
  BitColumn split_by(std::size_t column) const;

  std::vector<Feature> features_;
  std::vector<Test> tests_;
  std::size_t examples_;
  std::size_t words_;
  std::vector<BitColumn> columns_;
  /// The same bits, with each word's columns side by side.
  std::vector<std::uint64_t> by_word_;
  std::vector<ExampleSet> classes_;
};

}  // namespace endlore::rules
