#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "induce/rules/feature.hpp"

namespace endlore::rules {

/// Rows of feature values, each with a class.
class Examples {
 public:
  using Cell = std::int16_t;

  Examples(std::vector<Feature> features, std::size_t classes)
      : features_(std::move(features)), classes_(classes) {}

  const std::vector<Feature>& features() const { return features_; }
  std::size_t classes() const { return classes_; }
  std::size_t size() const { return labels_.size(); }
  std::span<const Cell> row(std::size_t example) const {
    return std::span(cells_).subspan(example * features_.size(), features_.size());
  }
  std::size_t label(std::size_t example) const { return labels_[example]; }

  /// Each value must be one of its feature's.
  void add(std::span<const Cell> values, std::size_t label) {
    cells_.insert(cells_.end(), values.begin(), values.end());
    labels_.push_back(static_cast<std::uint16_t>(label));
  }

 private:
  std::vector<Feature> features_;
  std::size_t classes_;
  std::vector<Cell> cells_;
  std::vector<std::uint16_t> labels_;
};

}  // namespace endlore::rules
