#pragma once

#include <optional>

#include "solver/chess/position.hpp"

namespace endlore {

/// A move that mates at once, if there is one.
std::optional<Move> mating_move(const Position& position);

}  // namespace endlore
