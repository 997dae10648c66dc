#pragma once

#include "induce/endgame/advice/proof/policy.hpp"

namespace endlore {

/// Play from a won position in which the winner follows the advice, and does not win.
struct Refutation {
  enum Kind : std::uint8_t {
    /// The first move throws the win away. Best play follows.
    Spoils,
    /// The line comes back to its start, or to a reflection of it.
    Endless,
    /// The position is still won at the end, but the advice names no move.
    RunsOut,
  };

  Kind kind = Spoils;
  Line line;
  /// The goal that the first move is for.
  GoalNumber goal = 0;
};

struct Proof {
  /// If the advice is refuted, it has only the counts of positions and their depths.
  AdviceRecord record;
  std::optional<Refutation> refutation;
  /// A game that is as long as any.
  std::optional<Line> longest;
  /// One of the quickest wins in which the advice names no move.
  std::optional<Position> uncovered;
  /// A position that is not won, in which it names one.
  std::optional<Position> not_won;

  /// Whether the advice is sound, and says truly how far it gets or, if it says nothing, covers every win.
  bool confirms(const Advice& advice) const;
};

/// Plays out every move that the advice allows against every defence, from every won position in which it
/// names one. It does the same for the advice that it hands over to, and throws InputError unless that is
/// sound and covers only wins. The table only lists the won positions and rates the play.
Proof prove(Policy& policy, Tablebase& tablebase);
/// The same, but it trusts the advice that is handed over to.
Proof prove_alone(Policy& policy, Tablebase& tablebase);

}  // namespace endlore
