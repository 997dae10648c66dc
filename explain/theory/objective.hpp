#pragma once

#include <unordered_map>

#include "explain/theory/formation.hpp"
#include "solver/probe/oracle.hpp"

namespace endlore {

/// Something to reach, which a player can see on the board after his move.
struct Objective {
  Formation formation;
  /// An order, as in "drive the black king to the edge".
  std::string words;

  Objective with_colors_swapped() const;
};

/// Finds how soon the side to move forces an objective and keeps his win. Mate counts as reaching it, and so
/// does a capture or a promotion, by either side, after which he still wins. One to a thread.
class ObjectiveSearch {
 public:
  /// The oracle counts in `dtc`. Without an objective only those count. With `way`, each of his other moves
  /// must lead to a position of it. All must outlive this.
  ObjectiveSearch(Oracle& oracle, const Objective* objective, const Formation* way = nullptr)
      : oracle_(oracle), objective_(objective), way_(way) {}

  /// From now on it looks at no more positions than this, and takes what it has not seen as out of reach.
  void limit_work(std::int64_t positions) { work_left_ = positions; }
  bool is_cut_short() const { return work_left_ < 0; }

  /// Whether the move itself gets there, with the win kept.
  bool is_reached_by(const Position& position, Move move);
  bool can_force(const Position& position, int moves);
  /// Whether he forces it within so many moves, of which this is the first.
  bool can_force_by(const Position& position, Move move, int moves);
  /// Nothing if it takes more than `most`.
  std::optional<int> moves_needed(const Position& position, int most);

 private:
  /// The numbers of moves that are known to be too few, and enough.
  struct Bounds {
    int too_few = 0;
    int enough = std::numeric_limits<int>::max();
  };

  bool keeps_win(const Position& after) { return oracle_.result(after) == Result::Loss; }

  Oracle& oracle_;
  const Objective* objective_;
  const Formation* way_;
  std::unordered_map<PositionKey, Bounds> known_;
  std::int64_t work_left_ = std::numeric_limits<std::int64_t>::max();
};

}  // namespace endlore
