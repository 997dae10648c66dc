#pragma once

#include <span>
#include <string>
#include <string_view>

#include "solver/chess/position.hpp"

namespace endlore {

/// A game from a set position. `result` is `1-0`, `0-1` or `1/2-1/2`. The comment, which must have no braces,
/// comes before the first move.
std::string to_pgn(const Position& start, std::span<const Move> moves, std::string_view result,
                   std::string_view comment);

}  // namespace endlore
