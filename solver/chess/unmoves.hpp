#pragma once

#include <vector>

#include "solver/chess/position.hpp"

namespace endlore {

struct Unmove {
  Position before;
  Move move;
};

/// Every legal position with a move that leads to this one, captures and promotions among them. Each has no
/// more rights than that move needs, and fresh counters.
std::vector<Unmove> unmoves_of(const Position& position);

}  // namespace endlore
