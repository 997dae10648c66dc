#pragma once

#include <string>

#include "solver/chess/domain.hpp"
#include "solver/retro/tally.hpp"
#include "solver/retro/what_if.hpp"

namespace endlore {

/// A table of the results for each side to move.
std::string counts_of(const Domain& domain, Reckoning reckoning, const Tallies& tallies);

}  // namespace endlore
