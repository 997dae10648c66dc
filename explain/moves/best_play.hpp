#pragma once

#include "explain/moves/preference.hpp"

namespace endlore {

/// In plies: no win that is shown is longer.
inline constexpr std::size_t whole_line = 240;

/// The ruling on the position after a move, at the same pace.
Ruling ranked_after(Referee& referee, const Ruling& ruling, Move move);

/// A first move, and then best play to its point: the mate, the won man or the stalemate. At the pace of
/// `dtc` any conversion is the point. A draw that comes to none is shown for three moves. At the pace of
/// `dtm`, a win whose first conversion is over fifty moves off is shown for six.
Line best_play(Referee& referee, const Ruling& ruling, Move first, std::size_t most_plies = whole_line);

/// As in ", and it is stalemate.", if the line changes the material or ends in a draw. Otherwise empty.
std::string upshot_of(const Line& line, Color side);

}  // namespace endlore
