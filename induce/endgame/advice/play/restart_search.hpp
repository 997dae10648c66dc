#pragma once

#include "induce/endgame/advice/model/adviser.hpp"
#include "solver/chess/game.hpp"

namespace endlore {

/// A forced way to restart the count of the fifty-move rule.
struct Restart {
  Move move;
  int length = 1;
};

/// Whether the adviser has a plan after every reply to the move. The game has the book's colours.
bool stays_covered(Adviser& adviser, const Position& position, Move move);

/// The quickest mate, conversion that hands over, or pawn move that stays covered, which the winner can force
/// in the moves that are left and with no third repetition. Nothing if a fixed amount of work finds none.
std::optional<Restart> quickest_restart(Adviser& adviser, const Game& game, const Interrupt& interrupt);

}  // namespace endlore
