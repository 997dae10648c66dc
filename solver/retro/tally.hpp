#pragma once

#include <array>
#include <cstdint>
#include <map>

#include "solver/retro/value.hpp"

namespace endlore {

/// How many positions, distinct under symmetry, have each value.
using Tally = std::map<Value, std::uint64_t>;

/// By the side to move.
using Tallies = std::array<Tally, 2>;

}  // namespace endlore
