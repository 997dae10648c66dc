#pragma once

#include "solver/probe/referee.hpp"
#include "solver/query/zone.hpp"
#include "tests/support/positions.hpp"

namespace endlore::testing {

inline Position critical_position(Referee& referee, Material material, std::mt19937_64& random) {
  while (true) {
    const Position position = random_position(material, random);
    if (is_critical(referee.oracle_for(position), position)) return position;
  }
}

}  // namespace endlore::testing
