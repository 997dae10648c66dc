#pragma once

#include "induce/derive/game.hpp"

namespace endlore {

/// Backs a formula up through the plan, with the count and the size of the board as variables. Gives some of
/// its positions from which White can force neither the goal nor the formula with a lower count. If there are
/// none, he forces the goal from all of them, by induction. Throws Overgrowth.
std::vector<Coordinates> gaps_in(const PlannedGame& game, const Formula& formula);

}  // namespace endlore
