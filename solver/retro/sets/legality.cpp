#include "solver/retro/sets/legality.hpp"

#include <algorithm>

namespace endlore {
namespace {

/// The squares of the last man for which `turn` does not attack the man `king`.
Bitboard legal_in_word(std::span<const Piece> men, const Placement& squares, Bitboard occupied, int king) {
  const int last = static_cast<int>(men.size()) - 1;
  const Color turn = ~men[king].color;
  const Square target = squares[king];
  Bitboard legal = ~occupied;
  for (int man = 0; man < last; ++man) {
    if (men[man].color != turn) continue;
    const Square from = squares[man];
    if (king == last) {
      legal &= ~attacks(men[man], from, occupied);
    } else if (contains(empty_board_attacks(men[man], from), target) &&
               (between(from, target) & occupied) == 0) {
      legal &= between(from, target);
    }
  }
  return men[last].color == turn ? legal & ~attacks(men[last], target, occupied) : legal;
}

/// Where the inner man may give a check or stop one. Anywhere else he only takes up a square.
Bitboard squares_that_matter(std::span<const Piece> men, const Placement& squares, Bitboard outer, int king) {
  const int inner = static_cast<int>(men.size()) - 2;
  if (king >= inner) return all_squares;
  Bitboard found = 0;
  for (int man = 0; man < inner + 2; ++man) {
    if (men[man].color == men[king].color) continue;
    if (man < inner && contains(empty_board_attacks(men[man], squares[man]), squares[king]))
      found |= between(squares[man], squares[king]);
    if (man >= inner) found |= attacks(men[man], squares[king], outer);
  }
  return found;
}

constexpr std::array<Bitboard, 64> all_but_one = [] {
  std::array<Bitboard, 64> sets{};
  for (const Square square : Squares(all_squares)) sets[square] = ~bit(square);
  return sets;
}();

std::size_t transposed(std::size_t offset) {
  constexpr std::size_t files = 00707070707;
  return ((offset & files) << 3) | ((offset >> 3) & files);
}

}  // namespace

std::array<Word, 64> legal_in_line(std::span<const Piece> men, Placement squares, Color turn) {
  const int inner = static_cast<int>(men.size()) - 2;
  const int king = static_cast<int>(std::ranges::find(men, Piece{~turn, King}) - men.begin());
  Bitboard outer = 0;
  for (int man = 0; man < inner; ++man) outer |= bit(squares[man]);
  if (count(outer) < inner) return {};
  const auto legal_with = [&](Square square) {
    squares[inner] = square;
    return legal_in_word(men, squares, outer | bit(square), king);
  };
  const Bitboard matters = squares_that_matter(men, squares, outer, king) & ~outer;
  const Bitboard idle = ~(matters | outer);
  // Two idle squares together show what the others allow, since each hides only itself.
  const Bitboard usual = idle == 0 ? 0 : legal_with(first(idle)) | legal_with(last(idle));
  std::array<Word, 64> legal;
  for (std::size_t square = 0; square < 64; ++square) legal[square] = usual & all_but_one[square];
  for (const Square square : Squares(outer)) legal[square] = 0;
  for (const Square square : Squares(matters)) legal[square] = legal_with(square);
  return legal;
}

void find_legal(const Layout& layout, std::size_t slice, Color turn, std::span<Word> legal) {
  for_each_line(layout, slice, [&](const WordLine& line) {
    const std::array<Word, 64> words = legal_in_line(layout.men(), line.squares, turn);
    std::copy_n(&words[first(line.columns)], count(line.columns), &legal[line.word + first(line.columns)]);
  });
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

Representatives::Representatives(const Layout& layout)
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
}

Representatives::Representatives(const Layout& layout, const Folding& folding) : Representatives(layout) {
  for (std::vector<Word>* const set : {&none_, &ordered_, &half_}) {
    set->resize(std::max(set->size(), folding.words()));
    for (std::size_t place = 0; place < folding.words(); ++place)
      (*set)[place] = (*set)[folding.word_at(place)];
    set->resize(folding.words());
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
