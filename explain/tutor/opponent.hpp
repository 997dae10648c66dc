#pragma once

#include "solver/probe/ruling.hpp"

namespace endlore {

/// How readily a player would choose the move, where an ordinary one has 1: a capture tempts, and a move that
/// leaves a man to be taken or allows mate does not.
double appeal_of(const Position& position, const RatedMove& rated, Result result);

/// The chance that a player, choosing by appeal, spoils the result with his next move.
double risk_in(Oracle& oracle, const Position& position);

/// The best move of a game that has one or, in a draw, the one that sets the hardest problem.
Move opponents_move(Referee& referee, const Game& game, Metric pace);

}  // namespace endlore
