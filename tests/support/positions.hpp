#pragma once

#include <cstdint>
#include <random>

#include "solver/chess/notation/fen.hpp"
#include "solver/chess/placing.hpp"

namespace endlore::testing {

inline bool is_legal(const Board& board, Color turn) {
  return (board.men(Pawn) & (rank_squares(0) | rank_squares(7))) == 0 &&
         board.attackers(turn, board.king(~turn)) == 0;
}

inline Position random_position(Material material, std::mt19937_64& random) {
  while (true) {
    Board board;
    for (const Piece piece : material.pieces()) {
      const Square square = square_at(static_cast<int>(random() % 64));
      if (!contains(board.occupied(), square)) board.put(piece, square);
    }
    const Color turn = colors[random() % 2];
    if (count(board.occupied()) == material.men() && is_legal(board, turn))
      return Position::trusted(board, turn);
  }
}

/// Where a random game stands after up to 160 plies.
inline Position random_middlegame(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Position position = parse_position("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1");
  for (auto plies = random() % 160; plies > 0 && position.has_legal_move(); --plies) {
    const MoveList moves = position.legal_moves();
    position = position.after(moves[random() % moves.size()]);
  }
  return position;
}

/// A random one of the reflections that the rules of chess allow.
inline Position reflected(const Position& position, std::mt19937_64& random) {
  const auto number = static_cast<int>(random() % (position.board().men(Pawn) == 0 ? 8 : 2));
  return Position::trusted(position.board().transformed(Symmetry::numbered(number)), position.turn());
}

inline std::uint64_t perft(const Position& position, int plies) {
  const MoveList moves = position.legal_moves();
  if (plies == 1) return moves.size();
  std::uint64_t leaves = 0;
  for (const Move move : moves) leaves += perft(position.after(move), plies - 1);
  return leaves;
}

}  // namespace endlore::testing
