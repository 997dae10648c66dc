#pragma once

#include "induce/endgame/ladder/ground/footing.hpp"

namespace endlore {

/// For each position of an ending, the spots that the moves which keep the material lead to.
class MoveGraph {
 public:
  explicit MoveGraph(const Terrain& terrain);

  std::span<const std::uint32_t> after(bool winner_moves, Spot spot) const {
    const Side& side = sides_[winner_moves ? 1 : 0];
    return {side.targets.data() + side.firsts[spot], side.targets.data() + side.firsts[spot + 1]};
  }

 private:
  struct Side {
    std::vector<std::uint32_t> firsts;
    std::vector<std::uint32_t> targets;
  };

  std::array<Side, 2> sides_;
};

/// How long the games of a growing ladder last at worst, in moves. A higher goal changes no game that a lower
/// one covers.
class Pace {
 public:
  /// The footing has goal 0 alone. The graph must outlive this.
  Pace(const MoveGraph& graph, const Footing& footing);

  /// Puts the rung, which it must bear, on the footing as well.
  void add(const Rung& rung, Footing& footing);

  /// For each length, how many positions take so long.
  const std::vector<std::uint64_t>& counts() const { return counts_; }
  int worst() const { return static_cast<int>(counts_.size()) - 1; }
  /// A little more than that, and the more so the more positions come near it.
  double smooth_worst() const;
  /// Positions with the winner to move, and their lengths, from some of the longest games.
  std::vector<std::pair<Spot, int>> longest_games(int longer_than, std::mt19937_64& random) const;

 private:
  /// For a position whose replies are all covered.
  int length_after(Spot defence);
  void catch_up(const Footing& footing);

  const MoveGraph* graph_;
  Region known_;
  std::vector<std::uint8_t> lengths_;
  /// One more than `length_after`, where that has been asked.
  std::vector<std::uint8_t> after_defences_;
  std::vector<std::uint64_t> counts_{0};
};

}  // namespace endlore
