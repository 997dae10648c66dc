#pragma once

#include "induce/endgame/advice/model/adviser.hpp"

namespace endlore {

/// From a position that meets a goal of a proved defence: the attacker makes the moves that leave it furthest
/// from a goal, and with the least choice. The line ends at a goal, after at least `moves` of his unless it
/// is goal 0.
Line trial_of(Adviser& defence, const Position& start, int moves);

}  // namespace endlore
