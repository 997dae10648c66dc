#pragma once

#include <array>
#include <span>
#include <vector>

#include "solver/retro/sets/layout.hpp"

namespace endlore {

inline constexpr std::size_t block_size = 4096;

/// For each row of a block, some of its positions.
using BlockSet = std::array<Word, 64>;

/// What the men of a block show without any table.
struct BlockScene {
  /// The legal positions, with identical men in rising order.
  BlockSet stored{};
  /// Roughly, those in which the side to move can take a man, and those in which it is in check.
  BlockSet captures{};
  BlockSet checks{};
};

/// Cuts the slices of a table into pages, and those into blocks. In a *block* two men take all their
/// squares, and in a *page* a third does. The two are the most mobile of one side, the *follower*, so that
/// most of its moves stay in the block, and its values mostly follow from the other side's.
class Paging {
 public:
  /// The layout must outlive this.
  explicit Paging(const Layout& layout);

  const Layout& layout() const { return layout_; }
  Color follower() const { return follower_; }
  /// The men whose squares are a block's row, and its column.
  Piece row_man() const { return men_[men_.size() - 2]; }
  Piece column_man() const { return men_.back(); }

  std::size_t pages_per_slice() const { return layout_.dimensions() == 3 ? 64 : 1; }
  std::size_t blocks_per_page() const { return layout_.dimensions() >= 2 ? 64 : 1; }
  std::size_t pages() const { return layout_.slices() * pages_per_slice(); }

  struct Address {
    /// Counts through the whole table.
    std::uint64_t block = 0;
    std::size_t offset = 0;
  };

  /// Where the position with this index in the layout is stored, perhaps with identical men exchanged.
  Address address_of(std::uint64_t index) const;

  BlockScene scene_of(std::uint64_t block, Color turn) const;
  /// The squares of the men who do not move in the block.
  Bitboard others_in(std::uint64_t block) const;

  /// What one square adds to an offset in the layout's slice, for the men of a page, a block, a row and a
  /// column in that order; 0 where there is no such man.
  using Strides = std::array<std::size_t, 4>;
  const Strides& strides() const { return strides_; }

 private:
  Placement squares_of(std::uint64_t block) const;
  BlockSet contacts(const Placement& squares, Bitboard others, Color attacker, bool with_king) const;

  const Layout& layout_;
  Color follower_ = White;
  /// The layout's, with those who are not fixed in the order of the paging.
  std::vector<Piece> men_;
  /// For each of them, his number in the layout.
  std::vector<int> numbers_;
  Strides strides_{};
  bool has_twins_ = false;
};

}  // namespace endlore
