// What four_lanes.hpp has, for AVX-512.
// NOLINTBEGIN(portability-simd-intrinsics)

using Lanes [[gnu::vector_size(64)]] = Bitboard;

inline constexpr std::size_t lane_count = 8;
inline constexpr Lanes lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};

inline __mmask8 used_lanes(Lanes lanes) {
  return _mm512_test_epi64_mask(reinterpret_cast<__m512i>(lanes), reinterpret_cast<__m512i>(lanes));
}

inline bool is_empty(Lanes lanes) { return used_lanes(lanes) == 0; }

inline void transpose_lanes(Lanes* rows) {
  std::array<Lanes, 8> pairs;
  std::array<Lanes, 8> quads;
#pragma GCC unroll 4
  for (int row = 0; row < 8; row += 2) {
    pairs[row] = __builtin_shufflevector(rows[row], rows[row + 1], 0, 8, 2, 10, 4, 12, 6, 14);
    pairs[row + 1] = __builtin_shufflevector(rows[row], rows[row + 1], 1, 9, 3, 11, 5, 13, 7, 15);
  }
#pragma GCC unroll 4
  for (int number = 0; number < 4; ++number) {
    const int row = number + (number & 2);
    quads[row] = __builtin_shufflevector(pairs[row], pairs[row + 2], 0, 1, 8, 9, 4, 5, 12, 13);
    quads[row + 2] = __builtin_shufflevector(pairs[row], pairs[row + 2], 2, 3, 10, 11, 6, 7, 14, 15);
  }
#pragma GCC unroll 4
  for (int row = 0; row < 4; ++row) {
    rows[row] = __builtin_shufflevector(quads[row], quads[row + 4], 0, 1, 2, 3, 8, 9, 10, 11);
    rows[row + 4] = __builtin_shufflevector(quads[row], quads[row + 4], 4, 5, 6, 7, 12, 13, 14, 15);
  }
}

inline Word pack(Lanes lanes, Word*& end) {
  const __mmask8 mask = used_lanes(lanes);
  _mm512_storeu_si512(end, _mm512_maskz_compress_epi64(mask, reinterpret_cast<__m512i>(lanes)));
  end += count(mask);
  return mask;
}

inline void add_run(Word mask, const Word* words, Word* places) {
  for (; mask != 0; mask >>= 8, places += 8) {
    const auto used = static_cast<__mmask8>(mask);
    *reinterpret_cast<Lanes*>(places) |= reinterpret_cast<Lanes>(_mm512_maskz_expandloadu_epi64(used, words));
    words += count(used);
  }
}

inline void paint_word(Word positions, Value value, Value* values) {
  const __m512i ranks = _mm512_set1_epi16(value.rank());
  _mm512_mask_storeu_epi16(values, static_cast<__mmask32>(positions), ranks);
  _mm512_mask_storeu_epi16(values + 32, static_cast<__mmask32>(positions >> 32), ranks);
}

// NOLINTEND(portability-simd-intrinsics)
