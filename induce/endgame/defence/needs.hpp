#pragma once

#include "induce/endgame/defence/shelter.hpp"

namespace endlore {

/// Finds the positions that a new set-up should have, by sound play from those that a shelter does not reach.
struct Needs {
  const Terrain& terrain;
  const Shelter& shelter;
  /// Where the new set-up may lie.
  const Region& allowed;
  /// The defender heads for the goals of this, where he can.
  const Shelter& lure;
  /// Otherwise he makes about so many moves.
  int moves = 1;

  /// At most one position for each start, in which the defender is to move and can hold.
  std::vector<Spot> from(const std::vector<Spot>& starts, std::mt19937_64& random) const;
};

}  // namespace endlore
