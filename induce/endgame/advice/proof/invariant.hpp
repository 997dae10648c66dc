#pragma once

#include "induce/endgame/advice/proof/proof.hpp"

namespace endlore {

/// Checks that wherever a defence names a move, each move that it allows, and then each reply, leads to goal
/// 0 or to a position in which it names a move again. So the defender is never mated. The table only counts
/// the draws, and finds the line that best shows a fault.
Proof prove_invariant(Policy& policy, Tablebase& tablebase);

}  // namespace endlore
