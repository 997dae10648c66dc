#pragma once

#include <deque>
#include <functional>
#include <vector>

#include "solver/base/parallel.hpp"
#include "solver/chess/position.hpp"
#include "solver/retro/sets/region.hpp"
#include "solver/retro/sets/stage.hpp"

namespace endlore {

/// All the stages of an ending side by side, with the moves that keep its material, pawn moves among them.
/// Its positions have no right to capture en passant.
class Space {
 public:
  /// `pawn_squares` is as for a layout.
  Space(Material material, InstructionSet instructions, Bitboard pawn_squares = all_squares);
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
  Placement placement_at(Spot spot) const { return layout_.placement_at(index_at(spot)); }
  Board board_at(Spot spot) const { return layout_.board_at(index_at(spot)); }

  /// A byte for each slice.
  using Marks = std::vector<std::uint8_t>;

  /// Calls `work(slice)` for every slice, on all threads.
  template <typename Work>
  void for_each_slice(const Work& work) const {
    in_parallel(std::size_t{0}, layout_.slices(), work, std::max<std::size_t>(1, 32768 / slice_words()));
  }

  /// Whether `side` has moves from this slice into one that is marked.
  bool can_reach(std::size_t slice, Color side, const Marks& marks) const;
  /// Writes one slice of the legal positions from which `side` can move into `targets`, which must all be
  /// legal.
  void predecessors(Color side, const Region& targets, std::size_t slice, Word* found) const;
  /// All slices of that.
  Region predecessors(Color side, const Region& targets) const;
  /// The legal positions that he can move to from `starts`, by barred double steps too.
  Region successors(Color side, const Region& starts) const;

  /// From now on `predecessors` leaves out each double step after which en passant can be played, and of
  /// whose result `is_barred` holds.
  void bar_double_steps(const std::function<bool(const Position&)>& is_barred);

 private:
  /// A pawn's move from one slice into another, where the other men keep their bits.
  struct Push {
    std::size_t to_slice = 0;
    /// For a double step, the positions in which no man stands on the square between.
    std::vector<Word> clear_way;
    /// Those of them in which it is not barred.
    std::vector<Word> allowed;
    Move move;
  };

  const Folding& folding() const { return stages_.front().folding(); }
  void by_quiet_moves(Color side, const Region& region, std::size_t slice, Word* found) const;
  std::uint64_t index_at(Spot spot) const;
  void add_pushes(std::size_t slice);
  std::vector<Word> without_man_on(std::size_t slice, Square square) const;

  Layout layout_;
  std::deque<Stage> stages_;
  std::array<Region, 2> legal_;
  Region distinct_;
  /// By side, and by slice.
  std::array<std::vector<std::vector<Push>>, 2> pushes_;
};

}  // namespace endlore
