#pragma once

#include "solver/chess/position.hpp"

namespace endlore {

/// How natural a move of a pawn ending looks. It only says which to try first.
int appeal_of(const Position& position, Move move);

}  // namespace endlore
