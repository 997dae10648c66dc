#pragma once

#include "induce/endgame/ladder/ground/pace.hpp"
#include "induce/endgame/ladder/ground/rung_search.hpp"

namespace endlore {

struct ClimbingOptions {
  int lookahead = 1;
  std::size_t most_goals = 150;
  int most_conditions = std::numeric_limits<int>::max();
  /// A ladder need not cover more of the wins than this share.
  double enough = 1;
  /// How many measures of each length are kept in the search for an opening.
  std::size_t openings = 0;
  /// How many ladders are built, and how often a part of the best is then built again, if it has ten rungs.
  int attempts = 1;
  int rebuildings = 0;
  /// About what a move more in the longest game is worth, if it is to be kept within fifty moves. One test
  /// costs 1.
  double price_of_a_move = 0;
  RungSearch rung{};
};

/// Builds ladders backwards from goal 0, and improves the best. Where a `graph` is given, it prefers short
/// games.
Ladder climb(const Survey& survey, const MoveGraph* graph, const ClimbingOptions& options,
             const Progress& progress);

}  // namespace endlore
