// Where a man must stand, and where the men end up.
#pragma once

#include "explain/moves/explanation.hpp"

namespace endlore {

/// Where the man would keep `result` for his side, with all else as it is. `near` is one such square. Nothing
/// unless that makes a simple shape, and he fails somewhere for a better reason than that a man hangs.
std::optional<Explanation::Sentence> remark_on_zone(Oracle& oracle, const Position& position, Square man,
                                                    Square near, Result result);

/// What all the quickest ways to a mate, a capture or a promotion have in common. Nothing if they are too
/// many, or if the line that is shown ends otherwise.
std::optional<Explanation::Sentence> remark_on_plan(Oracle& oracle, const Line& shown);

}  // namespace endlore
