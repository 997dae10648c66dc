#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/chess/line.hpp"
#include "solver/chess/material.hpp"

namespace endlore {

inline constexpr int longest_lookahead = 12;
inline constexpr std::size_t most_goals_in_a_book = 1000;

/// What each of the winner's moves must be like.
struct MoveConstraints {
  /// How an attribute may differ after the move from what it was before.
  struct Change {
    enum Kind : std::uint8_t { Lowers, Raises, NeverRaises, NeverLowers };

    Kind kind = Lowers;
    /// The number of a feature of the book.
    std::size_t feature = 0;
  };

  /// The men that may move; any, if none is listed.
  std::vector<Role> men{};
  std::vector<Change> changes{};

  bool empty() const { return men.empty() && changes.empty(); }
};

inline constexpr std::array<std::string_view, 4> names_of_changes{"lowers", "raises", "never_raises",
                                                                  "never_lowers"};

/// A piece of advice, as in Advice Language. Its rules are concepts of the book, given by number, and speak
/// of the position after a move of the winner.
struct Goal {
  std::size_t better = 0;
  /// Must hold after every move on the way, and at the end.
  std::optional<std::size_t> holding{};
  MoveConstraints moves{};
  /// In moves.
  int lookahead = 1;
  /// A position that meets the goal, and play from there to a lower one.
  std::optional<Line> example{};

  bool has_own_terms() const { return holding || !moves.empty(); }
};

/// What trying advice on every won position found. Reflections count once.
struct AdviceRecord {
  std::uint64_t wins = 0;
  /// The wins in which the advice names a move.
  std::uint64_t covered = 0;
  /// In moves to goal 0, against any defence.
  int worst_moves = 0;
  /// The mean over the covered wins of the optimal length over that of the game against optimal defence.
  double efficiency = 0;
  /// In moves of optimal play. All wins up to the first depth are covered, and none beyond the second.
  int whole_to_depth = 0;
  int deepest_covered = 0;

  bool is_complete() const { return covered == wins; }
};

/// An ordered list of goals. The winner finds the lowest that he can force, or force one below, within its
/// look-ahead, and plays the quickest way there. Goal 0 is mate, or a conversion that hands the game over to
/// other advice.
struct Advice {
  /// Of goal 0, and of each goal that gives none.
  int lookahead = 1;
  /// The concept that must hold after every move that does not reach goal 0.
  std::optional<std::size_t> holding{};
  /// Endings whose shipped advice covers every win, with the winner as White.
  std::vector<Material> next_endings{};
  /// Goals 1, 2 and so on.
  std::vector<Goal> goals{};
  /// The concepts before these are the user's own, which any rule may mention.
  std::size_t shared_concepts = 0;
  std::optional<AdviceRecord> record{};
};

}  // namespace endlore
