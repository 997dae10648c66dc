#pragma once

// What a ruling says of the result, of its length, and of the laws of chess, in words.

#include "solver/probe/ruling.hpp"

namespace endlore {

/// As in "White wins: mate in 3 moves" or "Draw: the fifty-move rule comes first".
std::string headline_of(const Ruling& ruling);

/// What follows the headline: the table's value where a law overrules it, the moves that are left, any doubt.
std::string remarks_on_laws(const Ruling& ruling);

/// As in "mate in 3 moves", for a ruling or a move that the table does not have as drawn.
std::string length_of(const Ruling& ruling, Value pace);

/// Completes "It ...", for a move that a law draws, as in "repeats the position for the third time".
std::string how_a_law_draws(const Ruling& ruling, const RuledMove& move);

/// A sentence, or nothing if there is no doubt.
std::string remark_on(Doubt doubt);

/// As in "Fifty-move rule: 12 of 50 moves played".
std::string counter_of(const Position& position);

}  // namespace endlore
