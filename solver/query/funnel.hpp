#pragma once

#include <map>
#include <vector>

#include "solver/query/optimal_play.hpp"
#include "solver/query/selection.hpp"

namespace endlore {

/// A position, and the share of optimal play that concerns it. Every start counts alike, and so do equally
/// good moves.
struct Passage {
  PositionKey position;
  Value value;
  double share = 0;
};

struct Funnel {
  std::uint64_t starts = 0;
  /// The positions at the lower end of the lines, busiest first. Every line passes through exactly one.
  std::vector<Passage> gates;
};

/// The lines must end at a depth of at least one move.
Funnel funnel_of(const OptimalPlay& play);

/// How optimal play meets a pattern.
struct Encounters {
  /// Of the starts of one depth, from how many the pattern arises.
  struct Row {
    std::uint64_t starts = 0;
    std::uint64_t in_every_line = 0;
    /// Whichever best moves the winner chooses.
    std::uint64_t if_loser_wishes = 0;
    std::uint64_t in_some_line = 0;
  };

  std::map<Moves, Row> by_depth;
  /// The share of optimal play that meets the pattern.
  double share = 0;
  /// The last position of the pattern in each line, busiest first.
  std::vector<Passage> exits;
  /// A line that never meets the pattern, from as deep a start as any. Empty if the pattern is unavoidable.
  std::vector<Move> avoiding_line;
  std::optional<Position> avoiding_start;
};

Encounters encounters_with(const OptimalPlay& play, const PositionFilter& pattern);

}  // namespace endlore
