#pragma once

// Positions that no table has, for a right to castle or for too many men, but whose moves lead into one.

#include <functional>

#include "solver/chess/domain.hpp"
#include "solver/probe/oracle.hpp"

namespace endlore {

/// Nothing for a position that no table at hand has.
using Lookup = std::function<std::optional<Value>(const Position&)>;

/// The value that the tables give, or else the end of the game, a mate in one, or a few moves that give up
/// the rights to castle. Where some moves have no value, a win by another is known, and may not be the
/// quickest.
std::optional<Estimate> bridged_value(const Position& position, Metric metric, const Lookup& lookup);

/// The endings of at most so many men whose tables serve a position: its own, or those after its captures.
/// With too many men, a mate in one needs none.
std::vector<Material> endings_behind(const Position& position, int most_men = most_men_solved_unasked);

}  // namespace endlore
