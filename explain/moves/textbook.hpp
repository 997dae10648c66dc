// What the named positions say of a game.
#pragma once

#include "explain/moves/case.hpp"

namespace endlore {

/// Those that the position matches, if the table agrees with their claims.
std::vector<const NamedPosition*> textbook_positions(const Case& one, const Position& position);

/// Says that the position is a named one, with its plan, or that it comes from one, or that best play by
/// `move` heads for one. Otherwise it adds nothing.
void add_theory(const Case& one, Move move, Explanation& explanation);

/// For a move that spoils the result: the named position that it leaves, misses or allows.
void add_missed_theory(const Case& one, Move wrong, Explanation& explanation);

struct TextbookHint {
  std::string text;
  Move move;
};

/// It names no move. In a draw the move is one of the plan, where the best is not.
TextbookHint textbook_hint(const Case& one);

}  // namespace endlore
