#pragma once

#include "induce/endgame/ladder/climb.hpp"

namespace endlore {

/// A sound ladder, and how good it is.
struct Draft {
  Ladder ladder;
  /// In moves; 0 if it is not known.
  int worst = 0;
  /// Less is better: its price, the wins that it misses, and the length of its games.
  double cost = 0;
  /// If it overruns the fifty-move rule: positions of its longest games, and how long each then still takes.
  std::vector<std::pair<Spot, int>> laggards{};
};

/// Puts rungs one on another, and finds new ones wherever the next would not stand.
class Builder {
 public:
  struct Style {
    /// What a move more in the longest game adds to the price of a new rung.
    double price_of_a_move = 0;
    double thrift = 1;
    /// The chance that a rung which does not stand is left out, and not propped up.
    double impatience = 0;
    /// It gives up when the new rungs cost more than this, beyond those left out.
    double allowance = HUGE_VAL;
    /// The last goals are for the most distant wins first, and not for the nearest.
    bool looks_far = true;
    std::uint64_t seed = 0;
    /// Positions of long games, for some of which a short cut is to be added before the upper rungs.
    std::span<const std::pair<Spot, int>> laggards{};
  };

  /// All but the style must outlive this.
  Builder(const Survey& survey, const MoveGraph* graph, const ClimbingOptions& options, Style style);

  /// `sound` stands as it is. Above it come the `upper` rungs, and then as many as cover the wins.
  std::optional<Ladder> build(const Ladder& sound, const Ladder& upper, const Progress& progress);
  /// In place of that.
  Draft assess(const Ladder& sound);

 private:
  bool is_done() const;
  bool prop_up(const Rung& rung, const std::function<void()>& report);
  bool add_short_cut();
  bool add_rung_for(const Region& demand, bool is_far);
  void put(const Rung& rung);
  void keep_pace();

  const Terrain& terrain_;
  const MoveGraph* graph_;
  const ClimbingOptions& options_;
  Style style_;
  std::mt19937_64 random_;
  Ladder ladder_;
  Footing footing_;
  /// They lag behind the ladder until they are needed, and have this many of its rungs.
  std::optional<std::pair<Pace, Footing>> paced_;
  std::size_t paced_rungs_ = 0;
};

}  // namespace endlore
