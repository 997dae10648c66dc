#pragma once

#include <cstdint>

#include "solver/chess/position.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

enum class FiftyMoveOutlook : std::uint8_t { NoSign, MayDraw, Draws };

/// Whether the fifty-move rule, with the moves already played, makes a draw of a position that has this
/// value. It may solve a `dtz` table of up to four men to find out, but never a larger one.
FiftyMoveOutlook fifty_move_outlook(Tablebase& tablebase, const Position& position, Metric metric,
                                    Value value);

}  // namespace endlore
