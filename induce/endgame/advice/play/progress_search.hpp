#pragma once

#include <span>

#include "induce/endgame/advice/play/forcing_search.hpp"

namespace endlore {

/// A book's estimate of the depth in moves, for a position of its ending with its winner to move.
double estimated_depth(const EndingBook& phases, const Position& position);

struct Guess {
  Move move;
  /// For the side to move.
  int centipawns = 0;
  /// In moves, if one was seen; negative if the mover suffers it.
  std::optional<int> mate_in{};
  int plies_searched = 0;
};

/// A move for any position that has one, with no proof behind it. It looks up to three moves ahead for mate,
/// for material, and then for progress: by the phases if they are given, and else by confining the enemy
/// king. It avoids the positions in `history`.
Guess move_by_progress(const Position& position, const EndingBook* phases, std::span<const Position> history,
                       const SearchLimits& limits);

}  // namespace endlore
