#pragma once

#include <vector>

#include "attributes/vocabulary.hpp"
#include "induce/rules/book/feature.hpp"
#include "solver/base/parallel.hpp"
#include "solver/retro/sets/space.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// How soon the winner can force some goals. Entry d is for at most d moves of his.
struct Horizon {
  /// With the winner to move. Entry 0 is empty.
  std::vector<Region> attack;
  /// With the defender to move. Entry 0 is the goals themselves.
  std::vector<Region> defence;
};

/// An ending as sets of positions, on which the ladder is built.
class Terrain {
 public:
  /// `next_endings` have their winner as White. A conversion into a win of one of them ends the ladder.
  Terrain(Tablebase& tablebase, const Vocabulary& vocabulary, Color winner,
          const std::vector<Material>& next_endings);

  const Space& space() const { return space_; }
  Color winner() const { return winner_; }
  /// Goal 0, apart from conversions.
  const Region& mates() const { return mates_; }
  /// Tests that no forced win ever fails: nothing can be taken, it is not stalemate, and the like.
  const std::vector<rules::Test>& holding() const { return holding_; }
  /// The positions with the defender to move that pass them.
  const Region& held() const { return held_; }

  /// Both count reflections once.
  std::uint64_t wins() const { return size_of(wins_); }
  std::uint64_t size_of(const Region& region) const;

  /// The regions of `horizon` are reused.
  void look_ahead(const Region& goals, int moves, Horizon& horizon) const;

 private:
  void choose_holding(const Vocabulary& vocabulary);

  Space space_;
  Color winner_;
  Region wins_;
  Region mates_;
  /// The winner has a conversion that ends the ladder.
  Region finishes_;
  /// The defender is lost and has a move, and every conversion of his ends the ladder.
  Region trapped_;
  Region held_;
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
