#pragma once

#include "induce/derive/recipe.hpp"
#include "induce/derive/symbolic_rules.hpp"

namespace endlore {

/// The rules as a recipe narrows them, and its goal. Whether a set has an illegal position means nothing.
struct PlannedGame {
  /// `earlier` has the patterns of the recipes before this one. The other arguments must outlive it.
  PlannedGame(const IntegerSets& all_sets, const SymbolicRules& all_rules, const Recipe& given,
              std::span<const Formula> earlier);

  const IntegerSets& sets;
  const SymbolicRules& rules;
  const Recipe& recipe;
  std::vector<SymbolicRules::Step> white_steps;
  /// By the side to move.
  std::array<PlainSet, 2> goal;
  /// Where the plan may be followed.
  std::array<PlainSet, 2> field;
};

}  // namespace endlore
