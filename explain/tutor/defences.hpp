#pragma once

#include "solver/chess/material.hpp"
#include "solver/chess/notation/line.hpp"
#include "solver/probe/referee.hpp"

namespace endlore {

/// Drawn games in which the defender, who starts, must find several hard moves against an opponent who tries.
/// They are seeded and far apart, the most testing first. An ending without such draws has none.
std::vector<Line> testing_defences(Referee& referee, Material material, Color defender, std::size_t most);

}  // namespace endlore
