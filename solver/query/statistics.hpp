#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "solver/chess/domain.hpp"
#include "solver/retro/tally.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// The positions with one side to move, distinct under symmetry.
struct Summary {
  explicit Summary(const Tally& tally);

  std::uint64_t legal() const { return wins + draws + losses; }

  std::uint64_t wins = 0;
  std::uint64_t draws = 0;
  std::uint64_t losses = 0;
  /// Indexed by moves, up to the longest. Empty if there are none.
  std::vector<std::uint64_t> win_in;
  std::vector<std::uint64_t> loss_in;
  /// Those that are more than 100 plies deep. In `dtz`, the fifty-move rule draws them.
  std::uint64_t cursed_wins = 0;
  std::uint64_t blessed_losses = 0;
};

Tallies tallies_of(Tablebase& tablebase, const Domain& domain, Reckoning reckoning);

/// A run of depths with far fewer positions than some depths on either side of it.
struct Pinch {
  Moves first;
  Moves lowest;
  Moves last;
};

/// A pinch is a low point with peaks at least twice as high on both sides, and reaches as far as the counts
/// stay within one and a half times the low point. Peaks of under 0.5% of the positions are ignored.
std::vector<Pinch> pinches_of(std::span<const std::uint64_t> counts_by_moves);

}  // namespace endlore
