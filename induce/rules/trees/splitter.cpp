#include "induce/rules/trees/splitter.hpp"

#include <bit>
#include <cmath>
#include <functional>
#include <limits>
#include <numeric>
#include <utility>

#include "solver/base/parallel.hpp"

namespace endlore::rules {
namespace {

constexpr double no_split = std::numeric_limits<double>::infinity();
/// Up to this many values, every subset is tried.
constexpr std::size_t few_values = 10;

/// A rounding error must never break a tie.
bool is_less(double cost, double best) { return (cost * (1 + 1e-12)) + 1e-7 < best; }

/// The files of a board, or grades: names that come in an order.
bool is_run_of_letters(const Feature& feature) {
  const std::vector<std::string>& names = feature.value_names;
  for (std::size_t value = 0; value < names.size(); ++value) {
    if (names[value].size() != 1 || std::cmp_not_equal(names[value][0] - names[0][0], value)) return false;
  }
  return names.size() > 2 && (names[0] == "a" || names[0] == "A");
}

int sum_of(std::span<const int> counts) { return std::reduce(counts.begin(), counts.end()); }

void add(std::vector<int>& sums, std::span<const int> counts, int sign = 1) {
  for (std::size_t label = 0; label < sums.size(); ++label) sums[label] += sign * counts[label];
}

}  // namespace

Splitter::Splitter(const Dataset& data, Branching branching)
    : data_(data), branching_(branching), classes_(data.classes), x_log_x_(data.size() + 1) {
  for (std::size_t x = 2; x < x_log_x_.size(); ++x)
    x_log_x_[x] = static_cast<double>(x) * std::log2(static_cast<double>(x));
  pack_two_valued_features();
}

void Splitter::pack_two_valued_features() {
  bit_places_.assign(data_.features.size(), -1);
  in_parallel(std::size_t{0}, data_.features.size(), [&](std::size_t feature) {
    if (data_.features[feature].low != 0 || data_.features[feature].high != 1) return;
    const Codes& column = data_.columns[feature];
    int all = 0;
    for (std::size_t row = 0, rows = column.size(); row < rows; ++row) all |= column[row];
    if (all <= 1) bit_places_[feature] = 0;
  });
  int places = 0;
  for (int& place : bit_places_) place = place < 0 ? place : places++;
  words_ = (places + 63) / 64;
  bits_.resize(data_.size() * words_);
  constexpr std::size_t batch = 4096;
  const auto pack = [&, words = words_](std::size_t number) {
    for (std::size_t feature = 0; feature < bit_places_.size(); ++feature) {
      const int place = bit_places_[feature];
      if (place < 0) continue;
      const Codes& column = data_.columns[feature];
      std::uint64_t* const bits = bits_.data() + (place / 64);
      for (std::size_t row = number * batch, end = std::min(row + batch, data_.size()); row < end; ++row)
        bits[row * words] |= static_cast<std::uint64_t>(column[row]) << (place % 64);
    }
  };
  in_parallel(std::size_t{0}, (data_.size() + batch - 1) / batch, pack);
}

// Bit b of every byte is summed in the bytes of one word, which hold 255 rows' worth.
void Splitter::count_bits(std::span<const RowNumber> rows) {
  ones_.assign(classes_ * words_ * 64, 0);
  std::vector<std::array<std::uint64_t, 8>> sums(classes_);
  for (std::size_t word = 0; word < words_; ++word) {
    for (std::size_t start = 0; start < rows.size(); start += 255) {
      for (const RowNumber row : rows.subspan(start, std::min<std::size_t>(255, rows.size() - start))) {
        const std::uint64_t bits = bits_[(row * words_) + word];
        std::array<std::uint64_t, 8>& sum = sums[data_.labels[row]];
        for (int bit = 0; bit < 8; ++bit) sum[bit] += (bits >> bit) & 0x0101010101010101;
      }
      for (std::size_t label = 0; label < classes_; ++label) {
        int* const ones = &ones_[((label * words_) + word) * 64];
        for (int place = 0; place < 64; ++place)
          ones[place] += static_cast<int>((sums[label][place % 8] >> (8 * (place / 8))) & 255);
        sums[label] = {};
      }
    }
  }
}

void Splitter::group(std::size_t feature, std::span<const RowNumber> rows, std::span<const int> totals) {
  groups_.values.clear();
  groups_.counts.clear();
  groups_.unknown.assign(classes_, 0);
  const int unknown = data_.features[feature].size();
  const auto count = [&](int value, std::size_t label, int examples) {
    if (examples == 0) return;
    if (value != unknown && (groups_.values.empty() || groups_.values.back() != value)) {
      groups_.values.push_back(value);
      groups_.counts.resize(groups_.counts.size() + classes_);
    }
    (value == unknown ? groups_.unknown[label] : groups_.counts[groups_.counts.size() - classes_ + label]) +=
        examples;
  };
  const Codes& column = data_.columns[feature];
  if (const int place = bit_places_[feature]; place >= 0) {
    for (const int value : {0, 1}) {
      for (std::size_t label = 0; label < classes_; ++label) {
        const int ones = ones_[(label * words_ * 64) + place];
        count(value, label, value == 1 ? ones : totals[label] - ones);
      }
    }
  } else if (const std::size_t cells = (unknown + 1) * classes_; cells <= 16 * rows.size()) {
    std::vector<int> table(cells);
    for (const RowNumber row : rows) ++table[(column[row] * classes_) + data_.labels[row]];
    for (std::size_t cell = 0; cell < cells; ++cell)
      count(static_cast<int>(cell / classes_), cell % classes_, table[cell]);
  } else {
    std::vector<std::pair<int, int>> pairs;
    pairs.reserve(rows.size());
    for (const RowNumber row : rows) pairs.emplace_back(column[row], data_.labels[row]);
    std::ranges::sort(pairs);
    for (const auto& [value, label] : pairs) count(value, label, 1);
  }
}

double Splitter::cost_of(std::span<const int> counts) const {
  double cost = x_log_x_[sum_of(counts)];
  for (const int count : counts) cost -= x_log_x_[count];
  return cost;
}

/// Of two branches, with the unknown values on the one where they cost less, or else on the larger.
std::pair<double, std::size_t> Splitter::cost_of_two(std::span<const int> first,
                                                     std::span<const int> totals) {
  sides_[0].assign(first.begin(), first.end());
  sides_[1].assign(totals.begin(), totals.end());
  add(sides_[1], first, -1);
  add(sides_[1], groups_.unknown, -1);
  const std::size_t larger = sum_of(sides_[0]) >= sum_of(sides_[1]) ? 0 : 1;
  add(sides_[larger], groups_.unknown);
  const double cost = cost_of(sides_[0]) + cost_of(sides_[1]);
  if (branching_ != Branching::BySubset || sum_of(groups_.unknown) == 0) return {cost, larger};
  add(sides_[larger], groups_.unknown, -1);
  add(sides_[1 - larger], groups_.unknown);
  const double other = cost_of(sides_[0]) + cost_of(sides_[1]);
  return is_less(other, cost) ? std::pair(other, 1 - larger) : std::pair(cost, larger);
}

void Splitter::by_value(Choice& choice) {
  choice.branches.resize(groups_.values.size());
  std::iota(choice.branches.begin(), choice.branches.end(), 0);
  choice.fallback =
      std::ranges::max(choice.branches, {}, [&](int group) { return sum_of(counts_of(group)); });
  sides_[0] = groups_.unknown;
  add(sides_[0], counts_of(choice.fallback));
  choice.cost = 0;
  for (std::size_t group = 0; group < groups_.values.size(); ++group)
    choice.cost += cost_of(group == choice.fallback ? sides_[0] : counts_of(group));
}

/// Improves the choice, if it can, by sending the first few groups of this order down the first branch.
void Splitter::by_prefix(std::span<const std::size_t> order, std::span<const int> totals, Choice& choice) {
  std::vector<int> first(classes_);
  std::size_t best_length = 0;
  for (std::size_t length = 1; length < order.size(); ++length) {
    add(first, counts_of(order[length - 1]));
    const auto [cost, fallback] = cost_of_two(first, totals);
    if (!is_less(cost, choice.cost)) continue;
    choice.cost = cost;
    choice.fallback = fallback;
    best_length = length;
  }
  if (best_length == 0) return;
  choice.branches.assign(order.size(), 1);
  for (const std::size_t group : order.first(best_length)) choice.branches[group] = 0;
}

void Splitter::by_subset(std::span<const int> totals, Choice& choice) {
  const std::size_t size = groups_.values.size();
  if (size > few_values) {
    // With two classes, the best subset is a prefix of the values in order of their share of one.
    std::vector<std::size_t> order(size);
    for (std::size_t label = 0; label < classes_; ++label) {
      if (totals[label] == 0) continue;
      std::iota(order.begin(), order.end(), 0);
      std::ranges::stable_sort(order, {}, [&](std::size_t group) {
        return static_cast<double>(counts_of(group)[label]) / sum_of(counts_of(group));
      });
      by_prefix(order, totals, choice);
    }
    return;
  }
  // In Gray-code order each subset differs from the last by one value. The last value is in none.
  std::vector<int> first(classes_);
  for (unsigned step = 1; step < 1U << (size - 1); ++step) {
    const unsigned subset = step ^ (step >> 1);
    const int changed = std::countr_zero(step);
    add(first, counts_of(changed), ((subset >> changed) & 1) != 0 ? 1 : -1);
    const auto [cost, fallback] = cost_of_two(first, totals);
    if (!is_less(cost, choice.cost)) continue;
    choice = {.cost = cost, .branches = std::vector<int>(size), .fallback = fallback};
    for (std::size_t group = 0; group < size; ++group)
      choice.branches[group] = ((subset >> group) & 1) != 0 ? 0 : 1;
  }
}

double Splitter::split(std::span<const RowNumber> rows, std::span<const int> totals, TreeNode& node) {
  count_bits(rows);
  double best = no_split;
  Choice choice;
  std::vector<std::size_t> order;
  for (std::size_t feature = 0; feature < data_.features.size(); ++feature) {
    stop_if_interrupted();
    group(feature, rows, totals);
    const std::vector<int>& values = groups_.values;
    if (values.size() < 2) continue;
    const bool is_ordered = data_.features[feature].is_ordered();
    choice.cost = no_split;
    const bool keeps_order =
        is_ordered || (branching_ != Branching::ByValue && is_run_of_letters(data_.features[feature]));
    if (keeps_order || branching_ == Branching::BySubset) {
      // This comes first for names too, so that neighbours stay together where it costs nothing.
      order.resize(values.size());
      std::iota(order.begin(), order.end(), 0);
      by_prefix(order, totals, choice);
      if (!keeps_order && values.size() > 2) by_subset(totals, choice);
    } else {
      by_value(choice);
    }
    if (!is_less(choice.cost, best)) continue;
    best = choice.cost;
    node.test = {.feature = feature};
    node.fallback = choice.fallback;
    node.branches.assign(std::ranges::max(choice.branches) + 1, {});
    if (is_ordered) {
      const auto above = std::ranges::count(choice.branches, 0);
      node.test.low = data_.features[feature].low;
      node.test.high = node.test.low + ((values[above - 1] + values[above] - 1) / 2);
      continue;
    }
    for (std::size_t group = 0; group < values.size(); ++group)
      node.branches[choice.branches[group]].values.push_back(values[group]);
  }
  return node.is_leaf() ? 0 : cost_of(totals) - best;
}

}  // namespace endlore::rules
