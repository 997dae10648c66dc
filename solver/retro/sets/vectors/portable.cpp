#include "solver/retro/sets/vectors/targets.hpp"

namespace endlore::portable {
// clang-format off
#include "solver/retro/sets/vectors/four_lanes.hpp"
#include "solver/retro/sets/vectors/spreads.hpp"
#include "solver/retro/sets/vectors/moves.hpp"
#include "solver/retro/sets/vectors/sweeps.hpp"
// clang-format on
}  // namespace endlore::portable
