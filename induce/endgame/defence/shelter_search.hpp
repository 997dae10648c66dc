#pragma once

#include "induce/endgame/defence/rework.hpp"

namespace endlore {

struct ShelterOptions {
  int most_conditions = 50;
  /// It need not reach more of the wanted positions than this share.
  double enough = 1;
  /// How many changes are tried.
  int changes = 100;
};

/// Set-ups that together are an invariant: as cheap as it finds, for the reach and for the share of each
/// sketch that they have. They stand in the order of the sketches, and then the widest first.
std::vector<SetUp> find_shelter(const Site& site, const ShelterOptions& options, const Progress& progress);

}  // namespace endlore
