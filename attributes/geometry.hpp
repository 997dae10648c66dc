#pragma once

#include "solver/chess/board.hpp"

namespace endlore {

constexpr int from_edge(int coordinate) { return std::min(coordinate, 7 - coordinate); }
constexpr int edge_distance(Square square) {
  return std::min(from_edge(file_of(square)), from_edge(rank_of(square)));
}
constexpr int corner_distance(Square square) {
  return std::max(from_edge(file_of(square)), from_edge(rank_of(square)));
}
constexpr int straight_steps(Square a, Square b) { return file_distance(a, b) + rank_distance(a, b); }
/// In straight steps.
constexpr int corner_steps(Square square) { return from_edge(file_of(square)) + from_edge(rank_of(square)); }
constexpr bool is_between(int middle, int a, int b) {
  return (a < middle && middle < b) || (b < middle && middle < a);
}

/// Whether the rank or the file of a square runs between two others.
constexpr bool divides(Square middle, Square one, Square other) {
  return is_between(file_of(middle), file_of(one), file_of(other)) ||
         is_between(rank_of(middle), rank_of(one), rank_of(other));
}

constexpr Square queening_square(Color color, Square pawn) {
  return square_at(file_of(pawn), color == White ? 7 : 0);
}
/// Counting a double step as one.
constexpr int steps_to_promote(Color color, Square pawn) {
  return std::min(5, 7 - relative_rank(color, pawn));
}

/// The squares ahead of a pawn on its file.
inline Bitboard path_of(Color color, Square pawn) {
  return between(pawn, queening_square(color, pawn)) | bit(queening_square(color, pawn));
}

/// The squares from which its king sees a pawn home against a lone king, as the textbooks give them.
Bitboard key_squares(Color color, Square pawn);

/// The squares that a king could walk to if no other man moved, his own among them, and those of
/// the men that he can take at once.
Bitboard room_of(const Board& board, Color side);

/// In king moves that avoid `forbidden`. At most 12, which also stands for no way at all.
int walk_length(Square from, Bitboard goal, Bitboard forbidden);

/// The squares that a man can move to and not be attacked on, pins apart.
Bitboard safe_squares(const Board& board, Square from);

/// Calls `test(front, back)` for each pair of a side's men that stand one behind the other in an enemy's line
/// of fire.
template <typename Test>
bool any_lined_up(const Board& board, Square front, Test test) {
  const Color side = board.at(front).color;
  for (const Square enemy : Squares(board.attackers(~side, front) & board.sliders_in_line(front))) {
    const Piece slider = board.at(enemy);
    const Bitboard unmasked =
        attacks(slider, enemy, board.occupied() & ~bit(front)) & ~attacks(slider, enemy, board.occupied());
    if ((unmasked & board.men(side)) != 0 && test(front, first(unmasked & board.men(side)))) return true;
  }
  return false;
}

}  // namespace endlore
