#pragma once

#include <vector>

#include "attributes/vocabulary.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// The first depth of each band but the one that starts at 1, in rising order. Pinches of the histogram come
/// first. Other boundaries go where the attributes change most along optimal play.
std::vector<int> find_bands(Tablebase& tablebase, const Vocabulary& vocabulary, Color winner);

}  // namespace endlore
