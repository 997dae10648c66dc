// Moves and reflections within each bitboard of `Lanes`, which may also be a single one. See targets.hpp.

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

/// The squares from which a king or piece can move to one of `boards`.
inline Lanes spread(Role role, Lanes boards, Lanes empty) {
  if (role == King) return king_spread(boards);
  if (role == Knight) return knight_spread(boards);
  return (role == Bishop ? Lanes{} : rook_spread(boards, empty)) |
         (role == Rook ? Lanes{} : bishop_spread(boards, empty));
}

/// The squares that the symmetry takes into `boards`.
inline Lanes preimage(Symmetry symmetry, Lanes boards) {
  if (symmetry.transpose) boards = with_boards_transposed(boards);
  if (symmetry.mirror_ranks) boards = with_ranks_mirrored(boards);
  return symmetry.mirror_files ? with_files_mirrored(boards) : boards;
}
