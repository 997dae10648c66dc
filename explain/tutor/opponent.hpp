#pragma once

#include "explain/tutor/practice.hpp"

namespace endlore {

/// The best move of a game that has one or, in a draw, the one that sets the hardest problem.
Move opponents_move(Referee& referee, const Game& game, Metric pace);

/// The same for the side to move in a game of practice. With an objective, the player goes there by the
/// shortest way, and his opponent makes that as long as he can.
Move best_move_in(Referee& referee, const PracticeGame& practice);

}  // namespace endlore
