#include "solver/retro/conversion.hpp"

namespace endlore {

std::vector<Conversion> conversions_in(const Layout& layout, std::size_t slice, Color side) {
  const std::vector<Piece>& men = layout.men();
  const Placement squares = layout.placement_of_slice(slice);
  const Board anchors = layout.board_of(squares, layout.anchor_men());
  std::vector<Conversion> found;
  const auto add = [&](int mover, std::optional<int> victim, std::optional<Square> to) {
    const bool promotes = to && relative_rank(side, *to) == 7;
    Board left = anchors;
    if (victim && men[*victim].role == Pawn) left.clear(squares[*victim]);
    if (to) left = left.rearranged(bit(squares[mover]), {side, promotes ? Queen : Pawn}, *to);
    const bool is_en_passant = to && victim && men[*victim].role == Pawn && squares[*victim] != *to;
    found.push_back({.kind = {side, victim ? std::optional(men[*victim]) : std::nullopt, promotes},
                     .mover = mover,
                     .victim = victim,
                     .to = to,
                     .anchors = left,
                     .is_en_passant = is_en_passant});
  };
  for (int mover = 0; mover <= layout.last_man(); ++mover) {
    if (men[mover].color != side) continue;
    const bool is_pawn = men[mover].role == Pawn;
    const Square from = squares[mover];
    if (is_pawn && relative_rank(side, from) == 6) add(mover, std::nullopt, ahead(side, from));
    for (int victim = 0; victim <= layout.last_man(); ++victim) {
      if (men[victim].color == side || men[victim].role == King) continue;
      if (!is_pawn) add(mover, victim, std::nullopt);
      Bitboard possible = ~anchors.occupied();
      if (men[victim].role == Pawn) {
        const bool may_have_passed = relative_rank(side, squares[victim]) == 4;
        possible =
            bit(squares[victim]) | (may_have_passed ? possible & bit(ahead(side, squares[victim])) : 0);
      }
      for (const Square to : Squares(is_pawn ? pawn_attacks(side, from) & possible : 0))
        add(mover, victim, to);
    }
  }
  return found;
}

}  // namespace endlore
