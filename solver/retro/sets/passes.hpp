#pragma once

// The two steps of retrograde analysis, for one slice. Each goes through the whole slice with the kernel or,
// if little was decided at the last depth, word by word from what was. Both return what they decide, which
// is valid until the stage's scratch is used again.

#include "solver/retro/sets/stage.hpp"

namespace endlore {

/// What one side's moves lead to that the last depth decided.
struct News {
  Color mover = White;
  /// By slice.
  std::span<const PackedSet> reached;
  /// Positions of this slice that have such a move of another kind.
  PackedView besides;
};

/// Takes from `open` the positions with a move that loses for the opponent.
PackedView take_wins(const Stage& stage, std::size_t slice, const News& lost, Word* open);

/// The opponent's positions that he has yet to win.
struct Refuges {
  const PositionSet& open;
  /// Whether the same board is one, too.
  bool by_passing = false;
};

/// Takes from `at_risk` the positions with no move to a refuge.
PackedView take_losses(const Stage& stage, std::size_t slice, Color mover, Refuges refuges, Word* at_risk);
/// The same, if all that had none before `won` were taken already.
PackedView take_losses(const Stage& stage, std::size_t slice, const News& won, Refuges refuges,
                       Word* at_risk);

}  // namespace endlore
