#pragma once

#include "induce/endgame/advice/play/player.hpp"
#include "solver/probe/oracle.hpp"

namespace endlore {

/// A book's game against optimal defence, up to mate or the first conversion.
struct Game {
  enum Outcome : std::uint8_t { Won, Spoilt, Abandoned };

  Line line;
  Outcome outcome = Abandoned;
  Moves optimal{};
  Moves played{};
  /// Those of the moves played that had no proof behind them.
  Moves unproved{};

  /// Doran and Michie's measure: the optimal length over that played, and 0 for a game that is not won.
  double path_efficiency() const {
    return outcome == Won ? optimal.count / static_cast<double>(played.count) : 0;
  }
};

/// The book has the side to move. The oracle, whose metric is `dtc`, defends and judges. Throws InputError if
/// the position is not won.
Game play_out(BookPlayer& player, Oracle& oracle, const Position& start, Moves limit);

}  // namespace endlore
