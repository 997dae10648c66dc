// What a proved defence says of a drawn position.
#pragma once

#include "explain/moves/case.hpp"

namespace endlore {

/// For the side to move, if `move` serves it, or else by the defence's own choice. For the other side, the
/// set-up that it has, or still reaches after that move. It adds nothing where no defence applies.
void add_defence(const Case& one, Move move, Explanation& explanation);

/// An order to the side to move, which the move obeys. Empty if its defence has none.
std::string order_to_hold(const Case& one, Move move);

}  // namespace endlore
