#include "induce/rules/examples/test_matrix.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "solver/base/parallel.hpp"

namespace endlore::rules {
namespace {

std::vector<Test> every_test_of(const std::vector<Feature>& features) {
  std::vector<Test> tests;
  for (std::size_t number = 0; number < features.size(); ++number) {
    const Feature& feature = features[number];
    // The test of the last value would follow from the others.
    const int last = feature.is_ordered() || feature.high <= 1 ? feature.high - 1 : feature.high;
    for (int value = feature.low; value <= last; ++value)
      tests.push_back({.feature = number, .low = feature.is_ordered() ? feature.low : value, .high = value});
  }
  return tests;
}

/// For each code, which of up to 64 rows have it.
void sort_by_code(const Codes& codes, std::span<const RowNumber> rows, std::vector<std::uint64_t>& by_code) {
  std::ranges::fill(by_code, 0);
  for (std::size_t at = 0; at < rows.size(); ++at) by_code[codes[rows[at]]] |= std::uint64_t{1} << at;
}

}  // namespace

TestMatrix::TestMatrix(const Dataset& data, std::span<const RowNumber> rows)
    : features_(data.features),
      tests_(every_test_of(features_)),
      examples_(rows.size()),
      words_((examples_ + 63) / 64),
      columns_(tests_.size(), BitColumn(words_)),
      by_word_(words_ * tests_.size()) {
  const auto rows_in = [&](std::size_t word) {
    return rows.subspan(word * 64, std::min<std::size_t>(64, rows.size() - (word * 64)));
  };
  in_parallel(std::size_t{0}, features_.size(), [&](std::size_t number) {
    const Feature& feature = features_[number];
    const auto own = std::ranges::equal_range(tests_, number, {}, &Test::feature);
    const auto first = static_cast<std::size_t>(own.begin() - tests_.begin());
    std::vector<std::uint64_t> by_code(feature.size());
    for (std::size_t word = 0; word < words_; ++word) {
      sort_by_code(data.columns[number], rows_in(word), by_code);
      if (feature.is_ordered())
        std::partial_sum(by_code.begin(), by_code.end(), by_code.begin(), std::bit_or());
      for (std::size_t code = 0; code < own.size(); ++code) set(first + code, word, by_code[code]);
    }
  });
  classes_.resize(data.classes);
  std::vector<std::uint64_t> by_class(data.classes);
  for (std::size_t word = 0; word < words_; ++word) {
    sort_by_code(data.labels, rows_in(word), by_class);
    for (std::size_t label = 0; label < data.classes; ++label) classes_[label].add(word, by_class[label]);
  }
}

BitColumn TestMatrix::split_by(std::size_t column) const {
  BitColumn split = columns_[column];
  if (split.empty() || (split.front() & 1) == 0) return split;
  for (std::uint64_t& word : split) word = ~word;
  split.back() &= ~std::uint64_t{0} >> ((64 - (examples_ % 64)) % 64);
  return split;
}

std::vector<std::size_t> TestMatrix::by_content() const {
  std::vector<BitColumn> splits;
  splits.reserve(columns());
  for (std::size_t column = 0; column < columns(); ++column) splits.push_back(split_by(column));
  std::vector<std::size_t> order(columns());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t number) -> const BitColumn& { return splits[number]; });
  return order;
}

std::vector<std::size_t> TestMatrix::distinct_columns() const {
  std::set<BitColumn> splits{BitColumn(words_)};
  std::vector<std::size_t> distinct;
  for (std::size_t column = 0; column < columns(); ++column) {
    if (splits.insert(split_by(column)).second) distinct.push_back(column);
  }
  return distinct;
}

}  // namespace endlore::rules
