#pragma once

#include "induce/endgame/advice/play/forcing_search.hpp"
#include "solver/chess/game.hpp"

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

/// One of `moves`, with no proof behind it. It looks up to three moves ahead for mate, for material, and then
/// for progress: by the phases if they are given, and else by confining the enemy king. It avoids what has
/// stood before, and sees the fifty-move rule.
Guess move_by_progress(const Game& game, std::vector<Move> moves, const EndingBook* phases,
                       const SearchLimits& limits);

}  // namespace endlore
