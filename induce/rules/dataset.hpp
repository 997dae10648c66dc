#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "induce/rules/feature.hpp"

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

/// A user's examples, by columns. Unlike `Examples`, it can hold unknown values and any number of cuts.
struct Dataset {
  std::vector<Feature> features;
  /// By feature.
  std::vector<Codes> columns;
  std::vector<std::string> classes;
  Codes labels;

  std::size_t size() const { return labels.size(); }
};

/// Groups of rows that have the same values but not all the same class, in the order of their first rows.
/// `rows` must be in rising order.
std::vector<std::vector<RowNumber>> clashes_in(const Dataset& data, std::span<const RowNumber> rows);

}  // namespace endlore::rules
