#pragma once

#include <random>

#include "induce/endgame/ladder/ground/footing.hpp"

namespace endlore {

/// Finds where the next goal is needed: the positions that play from the uncovered ones comes through. Most
/// positions that could be goals are of no use, since no defender would walk into them.
class Traffic {
 public:
  /// Follows games from `demand`, whose positions are won and out of the footing's reach. If it `is_far`,
  /// they start from the most distant of them, and otherwise from those that are nearly in reach.
  Traffic(const Footing& footing, const Region& demand, bool is_far, std::mt19937_64& random);

  bool is_empty() const { return entries_.empty(); }

  /// Plays on from positions at most `margin` moves out of reach, each to a safe position that lies within
  /// `heights` moves above the goals, and within the look-ahead of the start. The winner heads for `lure`, a
  /// horizon of the goals and of one more, where he can.
  std::vector<Spot> sample(int margin, Interval heights, const Horizon* lure, std::mt19937_64& random) const;

  /// How much nearer the games come to being covered, if these positions are a goal too.
  double gain_by(const Region& more) const;

 private:
  struct Entry {
    Spot spot = 0;
    int depth = 0;
  };

  void follow(Spot start, std::mt19937_64& random);
  std::optional<Spot> walk(Entry start, Interval heights, const Horizon* lure, std::mt19937_64& random) const;
  std::optional<Spot> choose(Spot from, Color turn, const Region& region, bool inside,
                             std::mt19937_64& random) const;
  double work_at(int depth) const;

  const Terrain& terrain_;
  int lookahead_;
  bool is_far_;
  Horizon horizon_;
  mutable tbb::enumerable_thread_specific<Horizon> copies_;
  /// Where the games stand, with the winner to move, when one more goal could cover them.
  std::vector<Entry> entries_;
};

}  // namespace endlore
