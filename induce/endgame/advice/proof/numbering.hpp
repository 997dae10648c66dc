#pragma once

#include <vector>

#include "solver/base/parallel.hpp"
#include "solver/chess/position.hpp"
#include "solver/retro/sets/legality.hpp"

namespace endlore {

/// Numbers the legal positions of an ending that have one side to move, from 0 and without gaps. Most
/// reflections of a position share its number.
class Numbering {
 public:
  /// The layout must outlive this.
  Numbering(const Layout& layout, Color turn);

  std::size_t size() const { return size_; }
  std::size_t slices() const { return layout_.slices(); }

  std::uint32_t of(const Position& position) const {
    const std::uint64_t index = layout_.index_of(position.board());
    const std::size_t offset = layout_.offset_of(index);
    const std::uint64_t place = has_twins_ ? index - offset + with_twins_in_order(layout_, offset) : index;
    const Entry& entry = entries_[place / 64];
    return entry.first + count(entry.positions & ((Word{1} << (place % 64)) - 1));
  }

  /// Calls `visit(number, position)` for each position of a slice.
  template <typename Visit>
  void for_each_in(std::size_t slice, Visit visit) const {
    for (std::size_t word = slice * layout_.slice_words(); word < (slice + 1) * layout_.slice_words();
         ++word) {
      std::uint32_t number = entries_[word].first;
      for (const Square square : Squares(entries_[word].positions))
        visit(number++, Position::trusted(layout_.board_at((word * 64) + square), turn_));
    }
  }

  /// The same for all positions, on all threads.
  template <typename Visit>
  void for_each(Visit visit) const {
    in_parallel(std::size_t{0}, layout_.slices(), [&](std::size_t slice) { for_each_in(slice, visit); });
  }

 private:
  struct Entry {
    Word positions = 0;
    std::uint32_t first = 0;
  };

  const Layout& layout_;
  Color turn_;
  bool has_twins_;
  std::vector<Entry> entries_;
  std::uint32_t size_ = 0;
};

}  // namespace endlore
