#pragma once

#include "app/json/json.hpp"
#include "solver/chess/domain.hpp"
#include "solver/retro/tally.hpp"

namespace endlore {

Json json_of_counts(const Domain& domain, Metric metric, const Tallies& tallies);

}  // namespace endlore
