#pragma once

#include "induce/endgame/advice/proof/policy.hpp"
#include "solver/probe/oracle.hpp"

namespace endlore {

/// Play in which the player follows the advice, and does not get the win, or the draw, that it promises.
struct Refutation {
  enum Kind : std::uint8_t {
    /// The first move throws the result away. Best play follows.
    Spoils,
    /// The line comes back to its start, or to a reflection of it.
    Endless,
    /// The result is still there at the end, but the advice names no move.
    RunsOut,
    /// A defence names the first move in a position that is lost already. Best play follows.
    Lost,
  };

  Kind kind = Spoils;
  Line line;
  /// The goal that the first move is for.
  GoalNumber goal = 0;

  /// By a few moves of best play.
  void play_on(Oracle& oracle);
};

struct Proof {
  /// If the advice is refuted, it has only the counts of positions and their depths.
  AdviceRecord record;
  std::optional<Refutation> refutation;
  /// A game that is as long as any.
  std::optional<Line> longest;
  /// One of the quickest wins, or one of the draws, in which the advice names no move.
  std::optional<Position> uncovered;
  /// A position that is not won, in which it names one.
  std::optional<Position> not_won;

  /// Whether the advice is sound, and says truly how far it gets or, if it says nothing and is no
  /// defence, covers every win.
  bool confirms(const Advice& advice) const;
};

/// Plays out every move that the advice allows against every defence, from every won position in which it
/// names one. It does the same for the advice that it hands over to, and throws InputError unless that is
/// sound and covers only wins. The table only lists the won positions and rates the play. For a defence, see
/// `prove_invariant`.
Proof prove(Policy& policy, Tablebase& tablebase);
/// The same, but it trusts the advice that is handed over to.
Proof prove_alone(Policy& policy, Tablebase& tablebase);

}  // namespace endlore
