#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "solver/chess/material.hpp"

namespace endlore {

/// 64 positions that differ only in the square of the last man.
using Word = std::uint64_t;

/// The squares of an ending's men, in the order of `ordered_men`.
using Placement = std::array<Square, 8>;

/// Pawns, kings, and then the pieces from queens down, since knights move most cheaply within a word.
/// Identical men are neighbours. With six men they lead the pieces, where a slice can be folded over them.
std::vector<Piece> ordered_men(Material material);

/// Numbers from `begin` up to, but without, `end`.
struct Range {
  std::size_t begin = 0;
  std::size_t end = 0;
  std::size_t size() const { return end - begin; }
};

/// Numbers the positions of an ending.
///
/// The first men are the *anchors*: the pawns or, without pawns, the kings. A symmetry brings them to one
/// of a list of placements. A position's index is the place in that list, followed by six bits for each
/// other man. A *slice* holds the positions that share the squares of the first few men, the *fixed* ones,
/// and as a set of bits is small enough to stay in the processor's cache.
class Layout {
 public:
  /// Needs a man besides the kings. It has only the positions whose pawns are on `pawn_squares`, which must
  /// take in their own mirror images, and all squares ahead of them.
  explicit Layout(Material material, Bitboard pawn_squares = all_squares);

  Material material() const { return material_; }
  const std::vector<Piece>& men() const { return men_; }
  int pawns() const { return pawns_; }
  int anchor_men() const { return anchor_men_; }
  int fixed_men() const { return fixed_men_; }
  /// The man whose square is the bit within a word.
  int last_man() const { return static_cast<int>(men_.size()) - 1; }
  /// How many men have their squares in the number of a word within its slice.
  int dimensions() const { return last_man() - fixed_men_; }

  std::size_t slices() const { return anchors_.size() * slices_per_anchor(); }
  std::size_t slice_words() const { return std::size_t{1} << (6 * dimensions()); }
  std::size_t slice_size() const { return slice_words() * 64; }
  std::size_t slice_of(std::uint64_t index) const { return index >> (6 * (dimensions() + 1)); }
  std::size_t offset_of(std::uint64_t index) const { return index & (slice_size() - 1); }

  /// A *stage* is the slices of one placement of the pawns. Quiet moves of other men stay within it.
  std::size_t stages() const { return pawns_ == 0 ? 1 : anchors_.size(); }
  std::size_t stage_slices() const { return slices() / stages(); }
  /// Runs of stages with the pawns on the same files. A push leads to an earlier stage of the same run.
  const std::vector<Range>& stage_groups() const { return groups_; }
  /// The stage whose pawns stand as on this board, or as in its mirror image.
  std::size_t stage_of(const Board& pawns) const { return anchor_of(pawns).number; }

  std::uint64_t index_of(const Board& board) const;
  Placement placement_at(std::uint64_t index) const;
  /// The fixed men where the slice has them, and the others on a1.
  Placement placement_of_slice(std::size_t slice) const { return placement_at(slice * slice_size()); }
  /// The first `men` men, who must stand on different squares.
  Board board_of(const Placement& squares, int men) const;
  Board board_at(std::uint64_t index) const { return board_of(placement_at(index), last_man() + 1); }

  /// False if two fixed men share a square, or fixed kings touch, so that the slice has no position.
  bool has_fixed_men_apart(std::size_t slice) const;

  /// How many of the numbered symmetries it takes to spread a slice over all that it stands for.
  int images_of(std::size_t slice) const;

  struct Neighbour {
    std::size_t slice = 0;
    /// Takes the other men's squares to those of the neighbour.
    Symmetry symmetry;
  };

  /// Where the moves of `side`'s king lead if he is a fixed man, with equal symmetries together.
  std::vector<Neighbour> neighbours(std::size_t slice, Color side) const;

 private:
  struct Anchor {
    std::uint32_t number = 0;
    Symmetry symmetry;
  };

  std::size_t slices_per_anchor() const { return std::size_t{1} << (6 * (fixed_men_ - anchor_men_)); }
  Placement placement_of(const Board& board, int men) const;
  std::size_t anchor_key(const Placement& squares) const;
  const Anchor& anchor_of(const Board& board) const {
    return anchor_by_key_[anchor_key(placement_of(board, anchor_men_))];
  }
  void list_king_pairs();
  void list_pawn_placements(Bitboard pawn_squares);

  Material material_;
  std::vector<Piece> men_;
  int pawns_;
  int anchor_men_;
  int fixed_men_;
  std::vector<Placement> anchors_;
  std::vector<Anchor> anchor_by_key_;
  std::vector<bool> files_are_symmetric_;
  std::vector<Range> groups_;
};

/// The 64 words of a slice that differ only in the square of the last man but one, the *inner* man.
struct WordLine {
  /// With the inner man's square added, the number of a word.
  std::size_t word = 0;
  /// The squares that he may have: all, unless he is fixed.
  Bitboard columns = all_squares;
  /// Of the men before him, who may share a square.
  Placement squares{};
};

template <typename Visit>
void for_each_line(const Layout& layout, std::size_t slice, Visit visit) {
  WordLine line{.squares = layout.placement_of_slice(slice)};
  const int inner = layout.last_man() - 1;
  if (layout.dimensions() == 0) {
    const Square fixed = std::exchange(line.squares[inner], Square{});
    return visit(WordLine{.word = 0 - std::size_t{fixed}, .columns = bit(fixed), .squares = line.squares});
  }
  for (; line.word < layout.slice_words(); line.word += 64) {
    for (int man = layout.fixed_men(); man < inner; ++man)
      line.squares[man] = square_at(static_cast<int>((line.word >> (6 * (inner - man))) & 63));
    visit(static_cast<const WordLine&>(line));
  }
}

}  // namespace endlore
