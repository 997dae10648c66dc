#pragma once

#include "solver/chess/notation/pgn_game.hpp"
#include "solver/chess/notation/pgn_tokens.hpp"

namespace endlore {

inline constexpr int deepest_pgn_variation = 100;

/// Nothing if the text has only comments. Throws InputError, which names the move at fault.
std::optional<PgnGame> parse_game(const PgnText& text);

}  // namespace endlore
