#pragma once

#include <memory>
#include <vector>

#include "induce/endgame/advice/model/advice.hpp"
#include "induce/rules/search/pure_rule.hpp"
#include "solver/retro/sets/space.hpp"

namespace endlore {

/// A goal, as the learner has it.
struct Rung {
  /// Its columns are those of the survey.
  std::vector<rules::Veto> vetoes{};
  /// The zones among them slide with the pawn.
  bool slides = false;
  std::vector<Quantity> measure{};

  // The survey works these out from the others.
  int conditions = 0;
  double price = 0;
  std::shared_ptr<const Region> cover{};
  /// If it is known: on the footings that the rung will meet, no other position is stuck.
  std::shared_ptr<const Region> suspects{};
};

/// The lowest first.
using Ladder = std::vector<Rung>;

inline int conditions_of(const Ladder& ladder) {
  int sum = 0;
  for (const Rung& rung : ladder) sum += rung.conditions;
  return sum;
}

inline double price_of(const Ladder& ladder) {
  double sum = 0;
  for (const Rung& rung : ladder) sum += rung.price;
  return sum;
}

}  // namespace endlore
