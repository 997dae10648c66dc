#pragma once

#include "induce/plans/constraint.hpp"
#include "induce/plans/theorems.hpp"
#include "solver/chess/notation/line.hpp"
#include "solver/search/mate.hpp"

namespace endlore {

inline constexpr int most_men_for_plans = 10;

/// A goal, with constraints on the moves. Captures, promotions and answers to a check are always allowed, and
/// so are a few moves of a new piece.
struct PawnPlan {
  Color side = White;
  /// Otherwise it is enough not to lose.
  bool is_to_win = true;
  std::vector<Constraint> constraints{};
  /// To measure a failure: the enemy lets so many of his turns pass.
  int free_moves = 0;
};

struct PlanTrial {
  enum Outcome : std::uint8_t { Works, Fails, Unfinished };

  Outcome outcome = Unfinished;
  /// The positions whose moves were tried.
  std::uint64_t nodes = 0;
  /// The main line, or the refutation. It is empty for a plan with free moves.
  Line line;
  /// What the line ends in, if in anything, and for whom that speaks.
  std::optional<std::pair<Theorem, Color>> ending{};
};

/// Tries only the moves that the plan allows, against all replies, and reads no table. That it works is a
/// proof; that it fails says nothing of other plans. The position must have a legal move.
PlanTrial try_plan(const Position& position, const PawnPlan& plan, const MateLimits& limits);

/// Throws InputError unless there are only kings and pawns, and not too many.
void require_pawn_ending(const Position& position);
bool is_for_plans(const Position& position);

}  // namespace endlore
