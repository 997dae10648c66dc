#include "induce/rules/test_matrix.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <set>

namespace endlore::rules {
namespace {

/// For each feature and each of its values, the examples that have it.
std::vector<std::vector<BitColumn>> columns_by_value(const Examples& examples,
                                                     std::span<const std::size_t> order, std::size_t words) {
  std::vector<std::vector<BitColumn>> columns;
  for (const Feature& feature : examples.features())
    columns.emplace_back(feature.high - feature.low + 1, BitColumn(words));
  for (std::size_t at = 0; at < order.size(); ++at) {
    const std::span<const Examples::Cell> row = examples.row(order[at]);
    for (std::size_t feature = 0; feature < row.size(); ++feature) {
      columns[feature][row[feature] - examples.features()[feature].low][at / 64] |= std::uint64_t{1}
                                                                                    << (at % 64);
    }
  }
  return columns;
}

/// The column or its opposite, whichever leaves out the first example.
BitColumn split_of(BitColumn column, std::size_t examples) {
  if (column.empty() || (column.front() & 1) == 0) return column;
  for (std::uint64_t& word : column) word = ~word;
  column.back() &= ~std::uint64_t{0} >> ((64 - (examples % 64)) % 64);
  return column;
}

}  // namespace

TestMatrix::TestMatrix(const Examples& examples, std::span<const std::size_t> order, Repeats repeats)
    : features_(examples.features()), words_((order.size() + 63) / 64), classes_(examples.classes()) {
  std::vector<std::vector<BitColumn>> by_value = columns_by_value(examples, order, words_);
  std::set<BitColumn> splits{BitColumn(words_)};
  for (std::size_t number = 0; number < features_.size(); ++number) {
    const Feature& feature = features_[number];
    for (int value = feature.low; value <= feature.high; ++value) {
      BitColumn& column = by_value[number][value - feature.low];
      const bool is_threshold = feature.is_ordered() && value > feature.low;
      if (is_threshold)
        std::ranges::transform(column, by_value[number][value - feature.low - 1], column.begin(),
                               std::bit_or());
      const bool follows_from_others = value == feature.high && (feature.is_ordered() || value <= 1);
      if (repeats == Kept ? follows_from_others : !splits.insert(split_of(column, order.size())).second)
        continue;
      tests_.push_back({.feature = number, .low = is_threshold ? feature.low : value, .high = value});
      columns_.push_back(column);
    }
    by_value[number].clear();
  }
  by_word_.resize(words_ * columns());
  for (std::size_t word = 0; word < words_; ++word) {
    for (std::size_t number = 0; number < columns(); ++number)
      by_word_[(word * columns()) + number] = columns_[number][word];
    std::vector<std::uint64_t> members(classes_.size());
    for (std::size_t at = word * 64; at < std::min(order.size(), (word + 1) * 64); ++at) {
      members[examples.label(order[at])] |= std::uint64_t{1} << (at % 64);
    }
    for (std::size_t label = 0; label < classes_.size(); ++label) classes_[label].add(word, members[label]);
  }
}

std::vector<std::size_t> TestMatrix::by_content() const {
  std::size_t examples = 0;
  for (const ExampleSet& members : classes_) examples += members.size();
  std::vector<BitColumn> splits;
  splits.reserve(columns());
  for (const BitColumn& column : columns_) splits.push_back(split_of(column, examples));
  std::vector<std::size_t> order(columns());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t number) -> const BitColumn& { return splits[number]; });
  return order;
}

Counts TestMatrix::count(const ExampleSet& set) const {
  constexpr std::size_t overhead = 4;
  effort_ += set.words().size() + overhead;
  return count_by_column(by_word_, columns(), set);
}

}  // namespace endlore::rules
