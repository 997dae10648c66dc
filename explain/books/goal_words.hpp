// Goals and stages in a player's words. `is_swapped` is for when the other side has the winner's men.
#pragma once

#include "induce/endgame/advice/model/adviser.hpp"

namespace endlore {

/// As in "goal 3 (CONFINED): the black king is confined".
std::string goal_title(const EndingBook& book, GoalNumber number, bool is_swapped = false);

/// As in "a position in which the black king is confined". A diagram is given on the squares of `reached`, a
/// position in the book's colours, if that fits it. With a rank, the values of the measure are given too.
std::string goal_in_words(const EndingBook& book, GoalNumber number, std::optional<Rank> rank,
                          const std::optional<Position>& reached, bool is_swapped);

/// What some goals of a defence have in common.
struct DefensiveIdea {
  /// As in "the safe corner".
  std::string title;
  /// An order to the defender.
  std::string aim;

  bool operator==(const DefensiveIdea&) const = default;
};

/// Nothing for a goal that has no aim.
std::optional<DefensiveIdea> idea_of_goal(const EndingBook& book, GoalNumber number, bool is_swapped);

/// A stage of a method.
struct StageWords {
  /// From 1.
  int number = 0;
  int stages = 0;
  std::string title;
  std::string aim;

  /// As in "This is stage 2 of 2, giving mate. Give mate by the shortest way."
  std::string sentence() const;
};

/// Of advice, or of its page. They count from 0 here.
StageWords stage_in_words(const EndingBook& book, std::size_t stage, bool is_swapped);
/// Nothing if the advice has no stages.
std::optional<StageWords> stage_of_plan(const EndingBook& book, const Plan& plan, bool is_swapped);

/// For each stage, its aim as a sentence.
std::vector<std::string> method_of(const EndingBook& book, bool is_swapped = false);

}  // namespace endlore
