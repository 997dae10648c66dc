#pragma once

#include <tbb/enumerable_thread_specific.h>

#include "explain/theory/formation.hpp"
#include "solver/chess/notation/line.hpp"
#include "solver/probe/prober.hpp"

namespace endlore {

using Probers = tbb::enumerable_thread_specific<Prober>;

/// Plays out, for ever, the game in which each move of the defender must lead to a position of `way`, unless
/// it takes, promotes or reaches a position of `haven`, which may be null. The table judges those, and any
/// position that the attacker has let him win. Gives the drawn starts from which he cannot hold. The first,
/// and a sample of the others, have a line that ends where he has no such move left.
std::vector<Line> failures_to_hold(const Formation& way, const Formation* haven, Color defender,
                                   std::span<const PositionKey> starts, Probers& probers);

}  // namespace endlore
