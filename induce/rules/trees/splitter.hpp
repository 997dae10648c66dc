#pragma once

#include <array>
#include <span>

#include "induce/rules/book/tree.hpp"
#include "induce/rules/examples/dataset.hpp"

namespace endlore::rules {

/// How a named feature is split. Numbers are always cut in two, and so is a run of letters such as a to h,
/// unless the branching is `ByValue`.
enum class Branching : std::uint8_t { ByValue, ByValueOrOrder, BySubset };

/// Finds the split of some examples that gains most information. Ties go to the earlier feature.
class Splitter {
 public:
  /// The data must outlive this.
  Splitter(const Dataset& data, Branching branching);

  /// Gives the node its test, branches and fallback, unless no feature tells the rows apart.
  /// `totals` counts the rows by class. Returns the bits that are gained, over all the rows.
  double split(std::span<const RowNumber> rows, std::span<const int> totals, TreeNode& node);

  /// The value of a feature, from wherever it is quickest to read.
  int value(std::size_t feature, RowNumber row) const {
    const int place = bit_places_[feature];
    if (place < 0) return data_.value(feature, row);
    return static_cast<int>((bits_[(row * words_) + (place / 64)] >> (place % 64)) & 1);
  }

 private:
  /// The codes of one feature that occur in the rows, in rising order, and their counts by class.
  struct Groups {
    std::vector<int> values;
    std::vector<int> counts;
    std::vector<int> unknown;
  };

  struct Choice {
    /// The bits still needed to tell the classes after the split.
    double cost = 0;
    /// For each group, its branch.
    std::vector<int> branches;
    std::size_t fallback = 0;
  };

  void pack_two_valued_features();
  void count_bits(std::span<const RowNumber> rows);
  void group(std::size_t feature, std::span<const RowNumber> rows, std::span<const int> totals);
  std::span<const int> counts_of(std::size_t group) const {
    return std::span(groups_.counts).subspan(group * classes_, classes_);
  }
  double cost_of(std::span<const int> counts) const;
  std::pair<double, std::size_t> cost_of_two(std::span<const int> first, std::span<const int> totals);
  void by_value(Choice& choice);
  void by_prefix(std::span<const std::size_t> order, std::span<const int> totals, Choice& choice);
  void by_subset(std::span<const int> totals, Choice& choice);

  const Dataset& data_;
  Branching branching_;
  std::size_t classes_;
  std::vector<double> x_log_x_;
  /// Features of two values, none unknown, are counted 64 at once from a row of bits. Others have place -1.
  std::vector<int> bit_places_;
  std::size_t words_ = 0;
  std::vector<std::uint64_t> bits_;
  /// By class, and then by place.
  std::vector<int> ones_;
  Groups groups_;
  std::array<std::vector<int>, 2> sides_;
};

}  // namespace endlore::rules
