#pragma once

#include "induce/endgame/ladder/ground/footing.hpp"

namespace endlore {

/// Measures for the top of a ladder, which bring nearly any position to one of a few. The best come first:
/// those that leave fewest stuck, and nearest to the end. The footing has goal 0 alone. `width` measures of
/// each length are extended.
std::vector<Rung> openings_for(const Footing& footing, std::size_t width, const Progress& progress);

}  // namespace endlore
