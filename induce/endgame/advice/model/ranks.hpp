#pragma once

#include <cstdint>
#include <vector>

#include "induce/endgame/advice/model/advice.hpp"

namespace endlore {

/// How good a position is by some advice; lower is better. A goal has one rank or, with a measure, one for
/// each set of values. Goal 0 has rank 0.
using Rank = std::uint16_t;

/// Above every rank: no goal is met. Above that: the holding goal is broken.
inline constexpr Rank no_goal = 0xFFFE;
inline constexpr Rank holding_broken = 0xFFFF;

inline constexpr int most_ranks = 65'000;

/// Numbers the ranks of one book.
class Ranks {
 public:
  /// Throws InputError if there would be too many.
  explicit Ranks(const Advice& advice);

  Rank best_of(GoalNumber goal) const { return firsts_[goal]; }
  Rank worst_of(GoalNumber goal) const { return static_cast<Rank>(firsts_[goal + 1] - 1); }
  /// `no_goal` and `holding_broken` stand for themselves.
  GoalNumber goal_of(Rank rank) const { return rank < goals_.size() ? goals_[rank] : rank; }

  /// For a position that meets the goal. `value_of(feature)` measures it.
  template <typename ValueOf>
  Rank of(GoalNumber goal, ValueOf value_of) const {
    int place = 0;
    for (const Scale& scale : scales_[goal])
      place = (place * scale.size) + std::abs(value_of(scale.feature) - scale.best);
    return static_cast<Rank>(firsts_[goal] + place);
  }

  /// Those of the quantities of its goal's measure.
  std::vector<int> values_of(Rank rank) const;

 private:
  struct Scale {
    std::size_t feature = 0;
    int best = 0;
    int size = 1;
    int worsening = 1;
  };

  /// By goal, and one more.
  std::vector<Rank> firsts_{0, 1};
  /// By goal.
  std::vector<std::vector<Scale>> scales_{{}};
  /// By rank.
  std::vector<GoalNumber> goals_{0};
};

}  // namespace endlore
