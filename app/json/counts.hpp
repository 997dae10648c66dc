#pragma once

#include "app/json/json.hpp"
#include "solver/chess/domain.hpp"
#include "solver/retro/tally.hpp"
#include "solver/retro/what_if.hpp"

namespace endlore {

Json json_of_counts(const Domain& domain, Reckoning reckoning, const Tallies& tallies);

}  // namespace endlore
