#pragma once

#include <string>
#include <vector>

#include "solver/chess/position.hpp"

namespace endlore {

/// As in "the rook on d5".
std::string man_on(const Board& board, Square square);

struct MoveEffects {
  /// The weightiest first. Each completes "It ...", as in "forks the king and the rook on d5".
  std::vector<std::string> phrases;
  /// There is no more to say than where the man goes.
  bool is_slight = false;
};

/// What a move does that a player can see at once. It reads no table.
MoveEffects effects_of(const Position& position, Move move);

}  // namespace endlore
