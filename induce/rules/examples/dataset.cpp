#include "induce/rules/examples/dataset.hpp"

#include <algorithm>
#include <numeric>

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

std::vector<RowNumber> Dataset::all_rows() const {
  std::vector<RowNumber> rows(size());
  std::iota(rows.begin(), rows.end(), 0);
  return rows;
}

void Dataset::append(const Dataset& other) {
  for (std::size_t feature = 0; feature < columns.size(); ++feature)
    columns[feature].append(other.columns[feature]);
  labels.append(other.labels);
}

}  // namespace endlore::rules
