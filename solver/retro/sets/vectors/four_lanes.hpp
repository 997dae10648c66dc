// Four bitboards at once, on the compiler's vector types. See targets.hpp.

using Lanes [[gnu::vector_size(32)]] = Bitboard;

inline constexpr std::size_t lane_count = 4;
inline constexpr Lanes lane_numbers{0, 1, 2, 3};

inline bool is_empty(Lanes lanes) {
  lanes |= __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1);
  return (lanes[0] | lanes[1]) == 0;
}

/// Exchanges rows and lanes.
inline void transpose_lanes(Lanes* rows) {
  const Lanes even_top = __builtin_shufflevector(rows[0], rows[1], 0, 4, 2, 6);
  const Lanes odd_top = __builtin_shufflevector(rows[0], rows[1], 1, 5, 3, 7);
  const Lanes even_bottom = __builtin_shufflevector(rows[2], rows[3], 0, 4, 2, 6);
  const Lanes odd_bottom = __builtin_shufflevector(rows[2], rows[3], 1, 5, 3, 7);
  rows[0] = __builtin_shufflevector(even_top, even_bottom, 0, 1, 4, 5);
  rows[1] = __builtin_shufflevector(odd_top, odd_bottom, 0, 1, 4, 5);
  rows[2] = __builtin_shufflevector(even_top, even_bottom, 2, 3, 6, 7);
  rows[3] = __builtin_shufflevector(odd_top, odd_bottom, 2, 3, 6, 7);
}

/// Appends the lanes that are not empty, and returns their mask.
inline Word pack(Lanes lanes, Word*& end) {
  Word mask = 0;
  for (std::size_t lane = 0; lane < lane_count; ++lane) {
    const Word is_used = lanes[lane] != 0 ? 1 : 0;
    *end = lanes[lane];
    end += is_used;
    mask |= is_used << lane;
  }
  return mask;
}

/// Adds the words of a packed run to their places.
inline void add_run(Word mask, const Word* words, Word* places) {
  for (const Square column : Squares(mask)) places[column] |= *words++;
}

inline void paint_word(Word positions, Value value, Value* values) {
  for (const Square square : Squares(positions)) values[square] = value;
}
