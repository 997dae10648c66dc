#pragma once

#include <span>

#include "solver/probe/referee.hpp"

namespace endlore {

/// Whether the opponent, who is to move, can force the hero to pass through one of `stations` if the hero is
/// to keep his win or his draw. A yes is proved. A no means that the search, which is bounded, found no way.
bool can_force_return(Referee& referee, const Position& position, std::span<const Position> stations,
                      Result stipulation);

}  // namespace endlore
