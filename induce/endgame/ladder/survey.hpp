#pragma once

#include <vector>

#include "induce/endgame/ladder/terrain.hpp"
#include "induce/rules/search/pure_rule.hpp"

namespace endlore {

/// Every test that a goal may use, answered for every position that passes the holding goal. Those positions
/// are the examples, numbered in the order of their spots.
class Survey {
 public:
  /// The terrain must outlive this.
  Survey(Tablebase& tablebase, const Vocabulary& vocabulary, const Terrain& terrain);

  const rules::TestMatrix& matrix() const { return *matrix_; }
  /// By column.
  std::span<const rules::Prices> prices() const { return prices_; }

  /// For a position that passes the holding goal.
  std::uint32_t example_at(Spot spot) const;
  rules::BitColumn examples_outside(const Region& region) const;
  /// Adds to the region the positions for which the rule holds.
  void add_cover(const rules::PureRule& rule, Region& region) const;

 private:
  Position position_of(std::size_t example) const;
  void add_columns(std::size_t feature, const Attribute& attribute, const std::vector<Position>& sample,
                   const std::vector<double>& promise, std::vector<rules::Test>& tests);
  void answer(const Vocabulary& vocabulary, const Progress& progress);

  const Terrain& terrain_;
  std::vector<Spot> spots_;
  /// For each word of a region, the number of its first example.
  std::vector<std::uint32_t> first_examples_;
  std::vector<rules::Prices> prices_;
  std::optional<rules::TestMatrix> matrix_;
};

}  // namespace endlore
