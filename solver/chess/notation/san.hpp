#pragma once

#include <span>
#include <string>
#include <string_view>

#include "solver/base/error.hpp"
#include "solver/chess/position.hpp"

namespace endlore {

/// The text is not a move in any position.
class InvalidMove : public InputError {
  using InputError::InputError;
};

/// The move cannot be played in this position.
class IllegalMove : public InputError {
  using InputError::InputError;
};

/// More than one legal move fits. The message lists them.
class AmbiguousMove : public InputError {
  using InputError::InputError;
};

/// Reads `Nf3`, `g1f3`, `Ng1-f3`, `Sf3`, `0-0` or `e8Q`, with or without marks such as `+` and `!`.
Move parse_move(const Position& position, std::string_view text);

std::string to_san(const Position& position, Move move);
std::string to_uci(Move move);

/// Numbered moves, as in `40... Kb8 41. Rh8#`.
std::string to_movetext(Position position, std::span<const Move> moves);

}  // namespace endlore
