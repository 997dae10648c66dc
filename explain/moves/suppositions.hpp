#pragma once

#include "solver/probe/referee.hpp"

namespace endlore {

/// The result after one change, to the position or to the rules.
struct Supposition {
  /// As in "with Black to move".
  std::string change;
  /// As in "it would be a draw". Empty if the table of that rule is not at hand.
  std::string outcome{};
  bool changes_result = false;
  /// Where the change is to the position.
  std::optional<Position> position{};
};

/// With the other side to move, without each man, and under each changed rule that can matter. For a position
/// that a table has.
std::vector<Supposition> suppositions_for(Referee& referee, const Position& position);

}  // namespace endlore
