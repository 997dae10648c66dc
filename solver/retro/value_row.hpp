#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "solver/chess/bitboard.hpp"
#include "solver/retro/value.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace endlore {

/// The best value so far for each of the 64 positions of a word.
class ValueRow {
 public:
  Value operator[](Square square) const { return Value::from_rank(ranks_[square]); }

  void improve(Square square, Value value) { ranks_[square] = std::max(ranks_[square], value.rank()); }

  void improve(Bitboard squares, Value value) {
    for (int rank = 0; rank < 8; ++rank) improve_rank(rank, squares, Eight{} + value.rank());
  }

  /// `values` has one for each of the 64 squares.
  void improve(Bitboard squares, const Value* values) {
    for (int rank = 0; rank < 8; ++rank) improve_rank(rank, squares, load(values, rank));
  }

  Bitboard squares_with(Value value) const {
    Bitboard found = 0;
#ifdef __SSE2__
    for (int rank = 0; rank < 8; rank += 2) {
      const __m128i equal =
          _mm_packs_epi16(std::bit_cast<__m128i>(load(ranks_.data(), rank) == value.rank()),
                          std::bit_cast<__m128i>(load(ranks_.data(), rank + 1) == value.rank()));
      found |= static_cast<Bitboard>(_mm_movemask_epi8(equal)) << (8 * rank);
    }
#else
    for (const Square square : Squares(all_squares))
      found |= ranks_[square] == value.rank() ? bit(square) : 0;
#endif
    return found;
  }

 private:
  using Eight [[gnu::vector_size(16)]] = std::int16_t;

  template <typename Element>
  static Eight load(const Element* row, int rank) {
    Eight eight;
    std::memcpy(&eight, row + (std::ptrdiff_t{8} * rank), sizeof eight);
    return eight;
  }

  void improve_rank(int rank, Bitboard squares, Eight offered) {
    constexpr Eight files{1, 2, 4, 8, 16, 32, 64, 128};
    const auto on_rank = static_cast<std::int16_t>(squares >> (8 * rank));
    offered &= (files & on_rank) == files;
    const Eight held = load(ranks_.data(), rank);
    const Eight best = held > offered ? held : offered;
    std::memcpy(&ranks_[std::size_t{8} * rank], &best, sizeof best);
  }

  alignas(16) std::array<std::int16_t, 64> ranks_{};
};

}  // namespace endlore
