#pragma once

#include "solver/chess/notation/line.hpp"
#include "solver/probe/oracle.hpp"

namespace endlore {

/// How readily a player would choose the move, where an ordinary one has 1: a capture tempts, and a move that
/// leaves a man to be taken or allows mate does not.
double appeal_of(const Position& position, const RatedMove& rated, Result result);

/// The chance that a player, choosing by appeal, spoils the result with his next move.
double risk_in(Oracle& oracle, const Position& position);

/// How often the last position of the game has stood, this time included.
int occurrences_of_end(const Line& game);

/// A move that keeps the result: the quickest win, the longest defence or, in a draw, the hardest problem.
/// The game must have a legal move at its end.
Move opponents_move(Oracle& oracle, const Line& game);

}  // namespace endlore
