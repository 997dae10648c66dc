#pragma once

#include <vector>

#include "attributes/vocabulary.hpp"
#include "induce/endgame/phases/phases.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// The first depth of each band but the one that starts at 1, in rising order. Pinches of the histogram come
/// first. Other boundaries go where the attributes change most along optimal play.
std::vector<int> find_bands(Tablebase& tablebase, const Vocabulary& vocabulary, Color winner);

/// Throws InputError if the bands do not fit the histogram of the wins.
Phases phases_of(std::vector<int> bands, const std::vector<std::uint64_t>& histogram);

}  // namespace endlore
