#pragma once

#include <tbb/cache_aligned_allocator.h>

#include <deque>
#include <vector>

#include "solver/retro/sets/stage.hpp"

namespace endlore {

/// A set of positions of a whole ending, with one side to move.
using Region = std::vector<Word, tbb::cache_aligned_allocator<Word>>;

/// The number of a position's bit in a region.
using Spot = std::uint64_t;

inline bool has(const Region& region, Spot spot) { return ((region[spot / 64] >> (spot % 64)) & 1) != 0; }

inline void put(Region& region, Spot spot, bool is_member) {
  region[spot / 64] |= Word{is_member ? 1U : 0U} << (spot % 64);
}

inline bool is_within(const Region& part, const Region& whole) {
  return std::ranges::equal(part, whole, [](Word needed, Word present) { return (needed & ~present) == 0; });
}

/// All the stages of an ending side by side, with the moves that keep its material, pawn moves among them.
/// It knows nothing of en passant.
class Space {
 public:
  Space(Material material, InstructionSet instructions);
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;

  const Layout& layout() const { return layout_; }
  std::size_t slice_words() const { return stages_.front().words(); }
  std::size_t words() const { return layout_.slices() * slice_words(); }
  Region empty() const { return Region(words()); }

  /// Some positions have several spots, as reflections of each other.
  const Region& legal(Color turn) const { return legal_[turn]; }
  /// One spot for each family of reflections, legal or not.
  const Region& distinct() const { return distinct_; }

  Spot spot_of(const Board& board) const;
  Board board_at(Spot spot) const;

  /// Writes the legal positions from which `side` can move into `targets`, which must all be legal.
  void predecessors(Color side, const Region& targets, Region& result) const;

 private:
  /// A pawn's move from one slice into another, where the other men keep their bits.
  struct Push {
    std::size_t to_slice = 0;
    /// For a double step, the positions in which no man stands on the square between.
    std::vector<Word> clear_way;
  };

  void add_pushes(std::size_t slice);
  std::vector<Word> without_man_on(std::size_t slice, Square square) const;

  Layout layout_;
  std::deque<Stage> stages_;
  /// For each word of a slice in a region, its number in the layout.
  std::vector<std::size_t> whole_words_;
  std::array<Region, 2> legal_;
  Region distinct_;
  /// By side, and by slice.
  std::array<std::vector<std::vector<Push>>, 2> pushes_;
};

}  // namespace endlore
