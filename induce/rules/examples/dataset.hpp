#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "induce/rules/book/feature.hpp"

namespace endlore::rules {

/// The number of an example.
using RowNumber = std::uint32_t;

/// Whole numbers that take a byte each until one needs more.
class Codes {
 public:
  std::size_t size() const { return is_wide_ ? wide_.size() : narrow_.size(); }
  int operator[](std::size_t at) const { return is_wide_ ? wide_[at] : narrow_[at]; }

  void push_back(int code) {
    if (code > 255) widen();
    is_wide_ ? wide_.push_back(code) : narrow_.push_back(static_cast<std::uint8_t>(code));
  }
  void append(const Codes& other);

  /// Puts `replacements[code]` in place of each code.
  void recode(const std::vector<int>& replacements);

 private:
  void widen();

  std::vector<std::uint8_t> narrow_;
  std::vector<int> wide_;
  bool is_wide_ = false;
};

/// Examples, each with a class, held by columns.
struct Dataset {
  std::vector<Feature> features;
  /// By feature: the height of each value above the feature's lowest.
  std::vector<Codes> columns = std::vector<Codes>(features.size());
  std::size_t classes = 0;
  Codes labels{};

  std::size_t size() const { return labels.size(); }
  std::vector<RowNumber> all_rows() const;
  int value(std::size_t feature, RowNumber row) const {
    return columns[feature][row] + features[feature].low;
  }

  /// `value_of(feature)` gives the values.
  template <typename ValueOf>
  void add(ValueOf value_of, std::size_t label) {
    for (std::size_t feature = 0; feature < features.size(); ++feature)
      columns[feature].push_back(value_of(feature) - features[feature].low);
    labels.push_back(static_cast<int>(label));
  }
  /// Adds examples that have the same features.
  void append(const Dataset& other);
};

}  // namespace endlore::rules
