#pragma once

#include <array>

#include "solver/chess/bitboard.hpp"

namespace endlore {

/// What each man attacks on an empty board.
struct AttackTables {
  using BySquare = std::array<Bitboard, 64>;

  std::array<BySquare, 2> pawn{};
  std::array<BySquare, 6> piece{};
  /// North, east, north-east, north-west, and then their opposites.
  std::array<BySquare, 8> ray{};
  std::array<BySquare, 64> between{};
};

extern const AttackTables attack_tables;

/// The squares strictly between two on one line; none if they are not on one line.
inline Bitboard between(Square a, Square b) { return attack_tables.between[a][b]; }

/// Attacks both ways along one of the four lines through a square, up to and including a blocker.
inline Bitboard line_attacks(int line, Square from, Bitboard occupied) {
  const Bitboard up = attack_tables.ray[line][from];
  const Bitboard down = attack_tables.ray[line + 4][from];
  const Bitboard above = up & occupied;
  // Subtracting the nearest blocker below borrows from the nearest above, and so marks all between.
  const Bitboard nearest_below = bit(last((down & occupied) | 1));
  return (up | down) & (above ^ (above - nearest_below));
}

inline Bitboard rook_attacks(Square from, Bitboard occupied) {
  return line_attacks(0, from, occupied) | line_attacks(1, from, occupied);
}

inline Bitboard bishop_attacks(Square from, Bitboard occupied) {
  return line_attacks(2, from, occupied) | line_attacks(3, from, occupied);
}

inline Bitboard king_attacks(Square from) { return attack_tables.piece[King][from]; }
inline Bitboard knight_attacks(Square from) { return attack_tables.piece[Knight][from]; }
inline Bitboard pawn_attacks(Color color, Square from) { return attack_tables.pawn[color][from]; }

inline Bitboard empty_board_attacks(Piece piece, Square from) {
  return piece.role == Pawn ? pawn_attacks(piece.color, from) : attack_tables.piece[piece.role][from];
}

inline Bitboard attacks(Piece piece, Square from, Bitboard occupied) {
  switch (piece.role) {
    case Bishop: return bishop_attacks(from, occupied);
    case Rook: return rook_attacks(from, occupied);
    case Queen: return bishop_attacks(from, occupied) | rook_attacks(from, occupied);
    default: return empty_board_attacks(piece, from);
  }
}

}  // namespace endlore
