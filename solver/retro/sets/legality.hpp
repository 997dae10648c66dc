#pragma once

#include <span>
#include <vector>

#include "solver/retro/sets/folding.hpp"

namespace endlore {

/// For each square of the last man but one, the squares of the last that are legal with `turn` to move.
/// Neither may be a pawn.
std::array<Word, 64> legal_in_line(std::span<const Piece> men, Placement squares, Color turn);

/// Writes the set of a slice's positions that are legal with `turn` to move.
void find_legal(const Layout& layout, std::size_t slice, Color turn, std::span<Word> legal);

/// The positions of any slice in which identical pieces stand in rising order.
std::vector<Word> twins_in_order(const Layout& layout);

/// The offset in its slice of the same position with identical pieces in rising order.
std::size_t with_twins_in_order(const Layout& layout, std::size_t offset);

/// Picks one position from each family that differ only by a symmetry or by exchanging identical men.
class Representatives {
 public:
  /// The layout must outlive this.
  explicit Representatives(const Layout& layout);
  /// With its words where a set has them.
  Representatives(const Layout& layout, const Folding& folding);

  /// Illegal positions are not left out.
  std::span<const Word> in(std::size_t slice) const;

 private:
  const Layout& layout_;
  std::vector<Word> none_;
  std::vector<Word> ordered_;
  /// For a slice that is its own reflection.
  std::vector<Word> half_;
};

}  // namespace endlore
