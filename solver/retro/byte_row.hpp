#pragma once

#include <cstdint>

#include "solver/chess/bitboard.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

namespace endlore {

/// The squares for which a row of 64 bytes has this one.
inline Bitboard squares_with(const std::uint8_t* row, std::uint8_t byte) {
  Bitboard found = 0;
#ifdef __SSE2__
#pragma GCC unroll 4
  for (int start = 0; start < 64; start += 16) {
    const __m128i equal = _mm_cmpeq_epi8(_mm_loadu_si128(reinterpret_cast<const __m128i*>(row + start)),
                                         _mm_set1_epi8(static_cast<char>(byte)));
    found |= static_cast<Bitboard>(_mm_movemask_epi8(equal)) << start;
  }
#else
  for (const Square square : Squares(all_squares)) found |= row[square] == byte ? bit(square) : 0;
#endif
  return found;
}

}  // namespace endlore
