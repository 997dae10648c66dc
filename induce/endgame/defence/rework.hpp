#pragma once

#include "induce/endgame/defence/shelter.hpp"

namespace endlore {

/// What the learner of one defence works with.
struct Site {
  const Survey& survey;
  std::span<const Sketch> sketches;
  /// The positions that are to be covered, with the defender to move.
  const Region& wanted;
  int lookahead = 1;
  /// Each set-up must narrow a sketch, and an invariant is all that is asked.
  bool keeps_to_sketches = false;
};

struct Brief {
  /// Invariants to grow into: that within all the sketches, and then that within each.
  std::span<const Region> cores;
  /// Some wanted positions, or the example of a sketch, are still to be reached.
  bool lacks_cover = false;
  /// How many set-ups may be added in vain.
  int patience = 2;
  /// How bad a shelter is.
  std::function<double(const Shelter&)> cost_of;
};

/// The shelter with a set-up or two taken out, and others put in. Nothing if that came to nothing.
std::optional<Shelter> reworked(const Site& site, const Shelter& shelter, const Brief& brief,
                                std::uint64_t seed);

/// The set-up without each of its own conditions in turn.
std::vector<SetUp> widenings_of(const Site& site, const SetUp& set_up);

}  // namespace endlore
