#pragma once

#include "explain/moves/beyond_tables.hpp"
#include "explain/moves/explainer.hpp"
#include "solver/chess/notation/pgn_game.hpp"

namespace endlore {

/// Adds to the main line of a game, where the referee or the plans know it: the value at the start of the
/// endgame, each move that changes the result under the laws, with the reason and a right line, and how well
/// each side played. Returns the number of such turning points, or nothing if no position was known.
std::optional<int> annotate(PgnGame& game, Explainer& explainer, PlanReader& plans);

}  // namespace endlore
