#pragma once

#include <vector>

#include "induce/endgame/ladder/survey.hpp"

namespace endlore {

/// Goals that stand side by side. From every position of each, the winner can force one of a lower rung.
using Rung = std::vector<rules::PureRule>;

struct Ladder {
  /// The lowest first. No game takes more than one look-ahead for each, and one more.
  std::vector<Rung> rungs;
  /// The wins from which some goal can be forced.
  std::uint64_t covered = 0;

  std::size_t goals() const;
  double price() const;
};

struct ClimbingOptions {
  int lookahead = 1;
  std::size_t most_goals = 1;
  /// More make for fewer rungs, and so for shorter games, in a longer book.
  std::size_t goals_to_a_rung = 1;
  /// How many ladders are kept at each height, and how many goals are tried for each place.
  std::size_t width = 1;
  std::size_t candidates = 1;
  /// Of the search for one goal.
  int rounds = 1;
  /// As in `PureRuleRequest`.
  double thrift = 0.1;
  std::uint64_t seed = 0;
};

/// Builds ladders backwards from mate, until they cover all wins or can grow no more, and simplifies the
/// best.
Ladder climb(const Terrain& terrain, const Survey& survey, const ClimbingOptions& options,
             const Progress& progress);

}  // namespace endlore
