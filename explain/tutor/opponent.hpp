#pragma once

#include "solver/probe/ruling.hpp"

namespace endlore {

/// The best move of a game that has one or, in a draw, the one that sets the hardest problem.
Move opponents_move(Referee& referee, const Game& game, Metric pace);

}  // namespace endlore
