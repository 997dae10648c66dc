#pragma once

#include <vector>

#include "attributes/vocabulary.hpp"
#include "induce/endgame/advice/model/handover.hpp"
#include "solver/base/parallel.hpp"
#include "solver/retro/sets/space.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// How soon the player can force some goals. Entry d is for at most d moves of his.
struct Horizon {
  /// With the player to move. Entry 0 is empty.
  std::vector<Region> attack;
  /// With his enemy to move. Entry 0 is the goals themselves.
  std::vector<Region> defence;
  /// Room to work in.
  Region spare;

  int moves() const { return static_cast<int>(attack.size()) - 1; }
};

/// The first of the regions that has the spot, or their number. Each must hold the one before.
inline int depth_in(const std::vector<Region>& regions, Spot spot) {
  return static_cast<int>(
      std::ranges::partition_point(regions, [&](const Region& one) { return !has(one, spot); }) -
      regions.begin());
}

/// In plies. A longer combination in a goal would do the work of the look-ahead, out of the reader's sight.
inline constexpr int deepest_glance = 3;

/// An ending as sets of positions, on which goals are built. For a defender, not to lose counts as winning.
class Terrain {
 public:
  /// A conversion that the handover accepts ends the ladder. It must be safe from several threads. If there
  /// is a `frame`, goals are sought only among the positions that fit one of its diagrams, and the space may
  /// leave out those that play from them cannot reach.
  Terrain(Tablebase& tablebase, const Vocabulary& vocabulary, const Advice& advice, const Handover& handover,
          const std::vector<Diagram>& frame = {});

  const Space& space() const { return space_; }
  Color player() const { return player_; }
  /// Goal 0, apart from conversions.
  const Region& mates() const { return mates_; }
  /// The player has a conversion that ends the ladder, or is a defender and stalemated.
  const Region& finishes() const { return finishes_; }
  /// Tests that no forced win ever fails: nothing can be taken, it is not stalemate, and the like.
  const std::vector<rules::Test>& holding() const { return holding_; }
  /// The positions with the enemy to move that pass them, within the frame.
  const Region& held() const { return held_; }
  /// The positions from which goal 0 can be forced at all, or mate be put off for ever, with the player to
  /// move, and with his enemy.
  const Region& won() const { return won_; }
  const Region& lost() const { return lost_; }
  /// In how many moves, for a position that is lost; 0 in a defence.
  int depth_of(Spot spot) const { return depths_.empty() ? 0 : depths_[spot]; }
  int deepest() const { return deepest_; }

  /// Those of the table. Both count reflections once.
  std::uint64_t wins() const { return wins_; }
  std::uint64_t size_of(const Region& region) const;

  /// For a defence: the table's draws, with the player to move.
  const Region& draws() const { return draws_; }
  /// The positions in which each move of the enemy ends the ladder, or leads into `reach`.
  Region answered_by(const Region& reach) const;

  Horizon horizon_of(const Region& goals, int moves) const;
  /// By one move.
  void deepen(Horizon& horizon) const;
  /// By more goals. Only the slices that they affect are worked on, and it tells which those were at each
  /// depth.
  std::vector<Space::Marks> widen(Horizon& horizon, const Region& more) const;
  /// Undoes that, given a copy from before.
  void restore(Horizon& horizon, const Horizon& before, const std::vector<Space::Marks>& changes) const;

 private:
  void choose_holding(const Vocabulary& vocabulary, bool is_defence);
  void keep_to_safe_ground();
  void measure_depths();
  Space::Marks step(Horizon& horizon, int move, const Space::Marks& with_new_goals, bool is_first,
                    Space::Marks& changed) const;

  Space space_;
  Color player_;
  std::uint64_t wins_ = 0;
  Region mates_;
  Region finishes_;
  /// The enemy is lost and has a move, and every conversion of his ends the ladder.
  Region trapped_;
  Region draws_;
  Region held_;
  Region won_;
  Region lost_;
  std::vector<std::uint8_t> depths_;
  int deepest_ = 0;
  std::vector<rules::Test> holding_;
};

/// Calls `visit(spot)` for the positions of a region, on all threads. One thread has all those of a word.
template <typename Visit>
void for_each_spot(const Region& region, Visit visit) {
  const auto visit_word = [&](std::size_t word) {
    for (const Square square : Squares(region[word])) visit(Spot{(word * 64) + square});
  };
  in_parallel(std::size_t{0}, region.size(), visit_word, 1024);
}

}  // namespace endlore
