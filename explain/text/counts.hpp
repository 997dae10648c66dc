#pragma once

#include <string>

#include "solver/chess/domain.hpp"
#include "solver/retro/tally.hpp"

namespace endlore {

/// A table of the results for each side to move.
std::string counts_of(const Domain& domain, Metric metric, const Tallies& tallies);

}  // namespace endlore
