#pragma once

#include <optional>
#include <unordered_map>

#include "induce/derive/game.hpp"

namespace endlore {

/// The goal, backed up through the plan, and not multiplied out: each step is a substitution into the set
/// before it. Multiplied out, five steps of a pawn's run are already hundreds of systems of inequalities.
class FirstSteps {
 public:
  /// With a hypothesis, it stands for the positions of a lower count. Both must outlive this.
  explicit FirstSteps(const PlannedGame& game, const Formula* hypothesis = nullptr)
      : game_(game), hypothesis_(hypothesis) {}

  /// Whether White forces the goal from a legal position. Throws Overgrowth.
  bool has(const Coordinates& point);
  int count_at(const Coordinates& point) const;

  struct Way {
    const SymbolicRules::Step* step = nullptr;
    int moves = 0;
  };
  /// White's quickest way to the goal, or to a count below `bound`, if it takes at most `left` moves.
  std::optional<Way> way_from(const Coordinates& point, int bound, int left);

 private:
  bool black_is_caught(const Coordinates& point, int bound, int left);
  bool is_nearer(const Coordinates& point, int bound);

  const PlannedGame& game_;
  const Formula* hypothesis_;
  /// Of `black_is_caught`, by all its arguments.
  std::unordered_map<std::string, bool> known_;
};

inline constexpr std::size_t most_substitutions = 2'000'000;

}  // namespace endlore
