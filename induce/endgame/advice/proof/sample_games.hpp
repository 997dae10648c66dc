#pragma once

#include "induce/endgame/advice/proof/policy.hpp"

namespace endlore {

/// A game by the advice against optimal defence, up to mate or a conversion.
struct AdvisedGame {
  struct Turn {
    Position position;
    Errand errand;
    Move move;
    /// Nothing if the game is over.
    std::optional<Move> reply{};

    Position after() const { return position.after(move); }
  };

  std::vector<Turn> turns;

  /// The turns that have an errand from `lowest` up to before `ceiling`.
  std::span<const Turn> part(Errand lowest, Errand ceiling) const;
};

inline constexpr Errand above_every_errand{no_goal, 1};

/// From about equally many covered wins of each depth. The advice must be sound.
std::vector<AdvisedGame> sample_games(Policy& policy, Tablebase& tablebase);

Line line_of(std::span<const AdvisedGame::Turn> turns);

}  // namespace endlore
