#pragma once

#include "induce/endgame/advice/play/player.hpp"
#include "solver/probe/ruling.hpp"

namespace endlore {

/// A book's game against optimal defence, up to mate or the first conversion.
struct MatchGame {
  enum Outcome : std::uint8_t { Won, Spoilt, Abandoned, Held };

  Line line;
  Outcome outcome = Abandoned;
  /// If it was a law of chess that spoilt it.
  Law law = Law::None;
  Moves optimal{};
  Moves played{};
  /// Those of the moves played that had no proof behind them.
  Moves unproved{};

  /// Doran and Michie's measure: the optimal length over that played, and 0 for a game that is not won.
  double path_efficiency() const {
    return outcome == Won ? optimal.count / static_cast<double>(played.count) : 0;
  }
};

/// The book has the side to move. The referee defends and judges at the pace of `dtc`, and by the table alone
/// unless he `applies_laws`. Throws InputError if the position is not won.
MatchGame play_out(BookPlayer& player, Referee& referee, const Position& start, Moves limit,
                   bool applies_laws);

/// The same for a defence, against an attacker who keeps the draw and leaves as few good answers as he can.
/// It is held when the game is over or cannot be lost, or at the limit. Throws InputError if the position is
/// lost.
MatchGame hold_out(BookPlayer& player, Referee& referee, const Position& start, Moves limit,
                   bool applies_laws);

}  // namespace endlore
