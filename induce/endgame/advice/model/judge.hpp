#pragma once

#include <cstdint>
#include <functional>

#include "induce/endgame/advice/model/ranks.hpp"
#include "induce/endgame/book/ending_book.hpp"

namespace endlore {

/// A move of the player that keeps the material.
struct Step {
  const Position& before;
  Move move;
  const Position& after;
};

/// Says what a book of advice makes of single positions and moves. One to a thread.
class Judge {
 public:
  /// The book must outlive this.
  explicit Judge(const EndingBook& book);
  Judge(const Judge&) = delete;
  Judge& operator=(const Judge&) = delete;

  /// With his enemy to move: the lowest goal that is met, leaving out those with move constraints.
  GoalNumber goal_of(const Position& after) { return ranks_.goal_of(rank_of(after)); }
  /// Its rank in that goal.
  Rank rank_of(const Position& after);
  /// The lowest rank that a move reaches, given `rank_of` the position after it.
  Rank rank_reached(const Step& step, Rank by_position) {
    return constrained_.empty() || by_position == holding_broken ? by_position : lowered(step, by_position);
  }
  /// Whether the move keeps to the goal's own holding goal and move constraints.
  bool keeps_terms(const Goal& goal, const Step& step);

 private:
  Rank lowered(const Step& step, Rank ceiling);
  /// In a goal of the position that is looked at; `no_goal` if it is not met.
  Rank rank_in(GoalNumber number);
  bool allows(const MoveConstraints& constraints, const Step& step) const;
  void look_at(const Position& position);

  const EndingBook& book_;
  /// A copy, with the quick tests first.
  Advice advice_;
  Ranks ranks_;
  std::vector<GoalNumber> constrained_;
  const Position* position_ = nullptr;
  rules::Evaluation<rules::Rules, std::function<int(std::size_t)>> evaluation_;
};

}  // namespace endlore
