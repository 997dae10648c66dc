#pragma once

// Four bitboards at once. For the kernel alone: each function is inlined into code for one instruction set.

#include "solver/chess/bitboard.hpp"

namespace endlore {

using Lanes [[gnu::vector_size(32)]] = Bitboard;

inline Lanes load(const Bitboard* words) { return *reinterpret_cast<const Lanes*>(words); }
inline void store(Bitboard* words, Lanes lanes) { *reinterpret_cast<Lanes*>(words) = lanes; }
inline void add_to(Bitboard* words, Lanes lanes) { store(words, load(words) | lanes); }

inline bool is_empty(Lanes lanes) {
  lanes |= __builtin_shufflevector(lanes, lanes, 2, 3, 0, 1);
  return (lanes[0] | lanes[1]) == 0;
}

inline Lanes all_lanes_but(std::size_t lane) { return reinterpret_cast<Lanes>(Lanes{0, 1, 2, 3} != lane); }

/// Exchanges rows and lanes in four vectors.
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

/// Exchanges the bits of `low` with those `distance` above them.
inline Lanes exchanged(Lanes boards, Bitboard low, int distance) {
  const Lanes difference = (boards ^ (boards >> distance)) & low;
  return boards ^ difference ^ (difference << distance);
}

inline Lanes with_files_mirrored(Lanes boards) {
  return exchanged(exchanged(exchanged(boards, 0x5555555555555555, 1), 0x3333333333333333, 2),
                   0x0F0F0F0F0F0F0F0F, 4);
}

inline Lanes with_ranks_mirrored(Lanes boards) {
  return exchanged(exchanged((boards >> 32) | (boards << 32), 0x0000FFFF0000FFFF, 16), 0x00FF00FF00FF00FF, 8);
}

inline Lanes with_boards_transposed(Lanes boards) {
  return exchanged(exchanged(exchanged(boards, 0x00AA00AA00AA00AA, 7), 0x0000CCCC0000CCCC, 14),
                   0x00000000F0F0F0F0, 28);
}

inline Lanes sideways(Lanes boards, int files) {
  const Bitboard left_edge = files == 1 ? file_squares(0) : file_squares(0) | file_squares(1);
  return ((boards << files) & ~left_edge) | ((boards & ~left_edge) >> files);
}

inline Lanes king_spread(Lanes boards) {
  const Lanes beside = sideways(boards, 1);
  return beside | ((beside | boards) << 8) | ((beside | boards) >> 8);
}

inline Lanes knight_spread(Lanes boards) {
  const Lanes one = sideways(boards, 1);
  const Lanes two = sideways(boards, 2);
  return (one << 16) | (one >> 16) | (two << 8) | (two >> 8);
}

/// An occluded fill both ways along lines whose squares are `step` apart. A step up can land only on
/// `landing`, which keeps it from wrapping round the board.
template <int step, Bitboard landing>
Lanes line_spread(Lanes boards, Lanes empty) {
  constexpr Bitboard landing_down = landing >> step;
  Lanes up = boards;
  Lanes down = boards;
  Lanes open_up = empty & landing;
  Lanes open_down = empty & landing_down;
#pragma GCC unroll 3
  for (int distance = step; distance <= 4 * step; distance *= 2) {
    up |= open_up & (up << distance);
    down |= open_down & (down >> distance);
    open_up &= open_up << distance;
    open_down &= open_down >> distance;
  }
  return ((up << step) & landing) | ((down >> step) & landing_down);
}

inline Lanes rook_spread(Lanes boards, Lanes empty) {
  return line_spread<1, ~file_squares(0)>(boards, empty) | line_spread<8, all_squares>(boards, empty);
}

inline Lanes bishop_spread(Lanes boards, Lanes empty) {
  return line_spread<9, ~file_squares(0)>(boards, empty) | line_spread<7, ~file_squares(7)>(boards, empty);
}

}  // namespace endlore
