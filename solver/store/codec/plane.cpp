#include "solver/store/codec/plane.hpp"

#include "solver/chess/attacks.hpp"

namespace endlore {
namespace {

using Tile = std::array<Sixteen, 16>;

/// Four such perfect shuffles transpose it.
Tile interleaved(const Tile& rows) {
  Tile mixed;
#pragma GCC unroll 8
  for (std::size_t row = 0; row < 8; ++row) {
    mixed[2 * row] = __builtin_shufflevector(rows[row], rows[row + 8], 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5,
                                             21, 6, 22, 7, 23);
    mixed[(2 * row) + 1] = __builtin_shufflevector(rows[row], rows[row + 8], 8, 24, 9, 25, 10, 26, 11, 27, 12,
                                                   28, 13, 29, 14, 30, 15, 31);
  }
  return mixed;
}

ByteRow lesser_row(const ByteRow& one, const ByteRow& other) {
  return ByteRow::made_of([&](int part) { return lesser(one.part[part], other.part[part]); });
}

/// Goes once along every line in one direction, and carries the least byte that is in sight behind.
void slide(const Plane& plane, int file_step, int rank_step, const Plane& blocked, Plane& least) {
  for (const Square start : Squares(edge_squares)) {
    int file = file_of(start);
    int rank = rank_of(start);
    if (on_board(file - file_step, rank - rank_step)) continue;
    ByteRow run = plane[start];
    while (on_board(file += file_step, rank += rank_step)) {
      const Square square = square_at(file, rank);
      least[square] = lesser_row(least[square], run);
      run =
          lesser_row(plane[square],
                     ByteRow::made_of([&](int part) { return run.part[part] | blocked[square].part[part]; }));
    }
  }
}

}  // namespace

Plane transposed(const Plane& plane) {
  Plane turned;
  for (std::size_t down = 0; down < 4; ++down) {
    for (std::size_t across = 0; across < 4; ++across) {
      Tile tile;
      for (std::size_t row = 0; row < 16; ++row) tile[row] = plane[(16 * down) + row].part[across];
      tile = interleaved(interleaved(interleaved(interleaved(tile))));
      for (std::size_t row = 0; row < 16; ++row) turned[(16 * across) + row].part[down] = tile[row];
    }
  }
  return turned;
}

Plane least_within_a_move(const Plane& plane, Role role, Bitboard others) {
  Plane least;
  least.fill(ByteRow::filled(no_code));
  if (role == King || role == Knight) {
    for (const Square from : Squares(all_squares)) {
      ByteRow found = least[from];
      for (const Square to : Squares(empty_board_attacks({White, role}, from)))
        found = lesser_row(found, plane[to]);
      least[from] = found;
    }
    return least;
  }
  Plane blocked{};
  for (const Square square : Squares(all_squares)) blocked[square].bytes()[square] = no_code;
  for (const Square square : Squares(others)) blocked[square] = ByteRow::filled(no_code);
  for (const int file_step : {-1, 0, 1}) {
    for (const int rank_step : {-1, 0, 1}) {
      const int axes = (file_step * file_step) + (rank_step * rank_step);
      if ((axes == 1 && role != Bishop) || (axes == 2 && role != Rook))
        slide(plane, file_step, rank_step, blocked, least);
    }
  }
  return least;
}

}  // namespace endlore
