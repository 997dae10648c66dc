#include "solver/retro/sets/legality.hpp"

#include <algorithm>

#include "solver/retro/sets/folding.hpp"

namespace endlore {
namespace {

/// The squares of the last man for which `turn` does not attack the other king.
Bitboard legal_in_row(const Layout& layout, const Row& row, Color turn) {
  const std::vector<Piece>& men = layout.men();
  const int last = layout.last_man();
  const int king = layout.pawns() + ~turn;
  const Square target = row.squares[king];
  Bitboard legal = ~row.occupied;
  for (int man = 0; man < last; ++man) {
    if (men[man].color != turn) continue;
    const Square from = row.squares[man];
    if (king == last) {
      legal &= ~attacks(men[man], from, row.occupied);
    } else if (contains(empty_board_attacks(men[man], from), target) &&
               (between(from, target) & row.occupied) == 0) {
      legal &= between(from, target);
    }
  }
  return men[last].color == turn ? legal & ~attacks(men[last], target, row.occupied) : legal;
}

std::size_t transposed(std::size_t offset) {
  constexpr std::size_t files = 00707070707;
  return ((offset & files) << 3) | ((offset >> 3) & files);
}

}  // namespace

void find_legal(const Layout& layout, std::size_t slice, Color turn, std::span<Word> legal) {
  std::ranges::fill(legal, 0);
  for_each_row(layout, slice, [&](const Row& row) { legal[row.word] = legal_in_row(layout, row, turn); });
}

std::vector<Word> twins_in_order(const Layout& layout) {
  std::vector<Word> ordered(layout.slice_words(), all_squares);
  const int last = layout.last_man();
  for (int man = layout.fixed_men(); man < last; ++man) {
    if (layout.men()[man] != layout.men()[man + 1]) continue;
    for (std::size_t word = 0; word < ordered.size(); ++word) {
      const auto square_of = [&](int who) { return (word >> (6 * (last - 1 - who))) & 63; };
      if (man + 1 == last) {
        ordered[word] &= all_squares << square_of(man);
      } else if (square_of(man) > square_of(man + 1)) {
        ordered[word] = 0;
      }
    }
  }
  return ordered;
}

std::size_t with_twins_in_order(const Layout& layout, std::size_t offset) {
  const int last = layout.last_man();
  for (int man = layout.fixed_men() + 1; man <= last; ++man) {
    for (int later = man; later > layout.fixed_men() && layout.men()[later] == layout.men()[later - 1];
         --later) {
      const int shift = 6 * (last - later);
      const std::size_t low = (offset >> shift) & 63;
      const std::size_t high = (offset >> (shift + 6)) & 63;
      if (high > low) offset ^= ((low ^ high) * 65) << shift;
    }
  }
  return offset;
}

Representatives::Representatives(const Layout& layout, Form form)
    : layout_(layout), none_(layout.slice_words()), ordered_(twins_in_order(layout)), half_(ordered_) {
  for (std::size_t word = 0; word < half_.size(); ++word) {
    if (layout.pawns() > 0) {
      // Used only where the white king is the first dimension.
      if (file_of(layout.placement_at(word * 64)[layout.pawns()]) >= 4) half_[word] = 0;
      continue;
    }
    for (const Square square : Squares(half_[word])) {
      const std::size_t offset = (word * 64) + square;
      if (with_twins_in_order(layout, transposed(offset)) < offset) half_[word] &= ~bit(square);
    }
  }
  if (form == Whole) return;
  for (std::vector<Word>* const set : {&none_, &ordered_, &half_}) {
    fold(*set, set->data());
    set->resize(folded_words);
  }
}

std::span<const Word> Representatives::in(std::size_t slice) const {
  const Placement squares = layout_.placement_of_slice(slice);
  if (layout_.pawns() == 0) {
    const auto on_diagonal = [](Square king) { return file_of(king) == rank_of(king); };
    return on_diagonal(squares[0]) && on_diagonal(squares[1]) ? half_ : ordered_;
  }
  if (layout_.images_of(slice) == 2) return ordered_;
  // Both mirror images are in the table, and the white king tells them apart.
  if (layout_.fixed_men() == layout_.pawns()) return half_;
  return file_of(squares[layout_.pawns()]) < 4 ? ordered_ : none_;
}

}  // namespace endlore
