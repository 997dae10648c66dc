#pragma once

#include <span>

#include "attributes/derived/formula.hpp"

namespace endlore {

/// What is given for one pattern: a goal and a plan, both White's.
struct Recipe {
  /// One way to meet the goal. All its parts must hold.
  struct Aim {
    struct Attack {
      Piece attacker;
      Piece target;
      bool holds = true;
    };

    Formula::Case inequalities{};
    std::vector<Attack> attacks{};
    /// The numbers of earlier recipes, whose patterns hold.
    std::vector<std::size_t> patterns{};
  };

  std::string name;
  /// What players call it; what it says; and the goal and the plan in words.
  std::string title{};
  std::string text{};
  std::string goal_text{};
  std::string plan_text{};

  std::vector<Aim> goal{};
  /// The men that White moves.
  std::vector<Piece> movers{};
  /// The induction runs over this sum, which only White's moves change. Without one there is no induction.
  std::vector<Gauge> count{};
  /// In so many moves White lowers the count, or meets the goal.
  int within = 1;
  /// Until the goal, play stays where these hold.
  Formula::Case where{};
  /// The counts up to this are backed up, before the general form is guessed.
  int steps = 4;
  /// What the formula may count.
  std::vector<Gauge> gauges{};
  /// Only positions that need Black to be on move are wanted.
  bool needs_zugzwang = false;
  std::size_t most_cases = 3;
};

/// The recipes for an ending, each of which may build on those before it.
struct Cookbook {
  Material material;
  std::vector<Recipe> recipes{};
};

/// Reads a file of plans. Throws `std::invalid_argument`.
Cookbook parse_cookbook(std::string_view json);

}  // namespace endlore
