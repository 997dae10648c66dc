#pragma once

#include <vector>

#include "induce/endgame/ladder/survey.hpp"

namespace endlore {

/// Goals 1, 2 and so on. From every position of each, the winner can force a lower one.
struct Ladder {
  std::vector<rules::PureRule> goals;
  /// The wins from which some goal can be forced.
  std::uint64_t covered = 0;

  double price() const;
};

struct ClimbingOptions {
  int lookahead = 1;
  std::size_t most_goals = 1;
  /// How many ladders are kept at each height, and how many goals are tried on each.
  std::size_t width = 1;
  std::size_t candidates = 1;
  /// Of the search for one goal.
  int rounds = 1;
  /// As in `PureRuleRequest`.
  double thrift = 0.1;
};

/// Builds ladders backwards from mate, until they cover all wins or can grow no more, and simplifies the best.
Ladder climb(const Terrain& terrain, const Survey& survey, const ClimbingOptions& options, const Progress& progress);

}  // namespace endlore
