#include "induce/rules/dataset.hpp"

#include <tbb/parallel_sort.h>

#include <algorithm>

namespace endlore::rules {

void Codes::widen() {
  if (is_wide_) return;
  wide_.assign(narrow_.begin(), narrow_.end());
  narrow_ = {};
  is_wide_ = true;
}

void Codes::append(const Codes& other) {
  if (!is_wide_ && !other.is_wide_) {
    narrow_.insert(narrow_.end(), other.narrow_.begin(), other.narrow_.end());
    return;
  }
  for (std::size_t at = 0; at < other.size(); ++at) push_back(other[at]);
}

void Codes::recode(const std::vector<int>& replacements) {
  if (!is_wide_ && std::ranges::all_of(replacements, [](int code) { return code <= 255; })) {
    for (std::uint8_t& code : narrow_) code = static_cast<std::uint8_t>(replacements[code]);
    return;
  }
  Codes recoded;
  for (std::size_t at = 0; at < size(); ++at) recoded.push_back(replacements[(*this)[at]]);
  *this = std::move(recoded);
}

std::vector<std::vector<RowNumber>> clashes_in(const Dataset& data, std::span<const RowNumber> rows) {
  // Sorting by a hash first spares nearly all comparisons of whole rows.
  using Entry = std::pair<std::uint64_t, RowNumber>;
  std::vector<Entry> entries;
  entries.reserve(rows.size());
  for (const RowNumber row : rows) entries.emplace_back(0, row);
  for (const Codes& column : data.columns) {
    for (auto& [hash, row] : entries) hash = (hash + column[row] + 1) * 0x9E3779B97F4A7C15;
  }
  const auto compare = [&](const Entry& one, const Entry& other) {
    std::strong_ordering order = one.first <=> other.first;
    for (auto column = data.columns.begin(); std::is_eq(order) && column != data.columns.end(); ++column)
      order = (*column)[one.second] <=> (*column)[other.second];
    return order;
  };
  tbb::parallel_sort(entries, [&](const Entry& one, const Entry& other) {
    const std::strong_ordering order = compare(one, other);
    return std::is_eq(order) ? one.second < other.second : std::is_lt(order);
  });
  std::vector<std::vector<RowNumber>> clashes;
  for (std::size_t start = 0, end = 0; start < entries.size(); start = end) {
    bool differs = false;
    for (end = start + 1; end < entries.size() && std::is_eq(compare(entries[start], entries[end])); ++end)
      differs |= data.labels[entries[end].second] != data.labels[entries[start].second];
    if (!differs) continue;
    clashes.emplace_back();
    for (std::size_t at = start; at < end; ++at) clashes.back().push_back(entries[at].second);
  }
  std::ranges::sort(clashes);
  return clashes;
}

}  // namespace endlore::rules
