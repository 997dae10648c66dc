#pragma once

#include <cstdint>
#include <functional>

#include "induce/endgame/book/ending_book.hpp"

namespace endlore {

using GoalNumber = std::uint16_t;

/// Above every goal: none is met. Above that: the holding goal is broken.
inline constexpr GoalNumber no_goal = 0xFFFE;
inline constexpr GoalNumber holding_broken = 0xFFFF;

/// A move of the winner that keeps the material.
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

  /// With the defender to move: the lowest goal that is met, leaving out those with move constraints.
  GoalNumber goal_of(const Position& after);
  /// The lowest goal that a move reaches, given `goal_of` the position after it.
  GoalNumber goal_reached(const Step& step, GoalNumber by_position) {
    return constrained_.empty() || by_position == holding_broken ? by_position : lowered(step, by_position);
  }
  /// Whether the move keeps to the goal's own holding goal and move constraints.
  bool keeps_terms(const Goal& goal, const Step& step);

 private:
  GoalNumber lowered(const Step& step, GoalNumber ceiling);
  bool allows(const MoveConstraints& constraints, const Step& step) const;
  void look_at(const Position& position);

  const EndingBook& book_;
  /// A copy, with the quick tests first.
  Advice advice_;
  std::vector<GoalNumber> constrained_;
  const Position* position_ = nullptr;
  rules::Evaluation<rules::Rules, std::function<int(std::size_t)>> evaluation_;
};

}  // namespace endlore
