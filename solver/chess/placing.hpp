#pragma once

#include <optional>
#include <random>
#include <vector>

#include "solver/chess/material.hpp"
#include "solver/chess/position.hpp"

namespace endlore {

/// Numbers all ways of putting the men of an ending on the board, with no table and no symmetry.
class Placings {
 public:
  explicit Placings(Material material) : men_(material.pieces()) {}

  /// A power of two.
  std::uint64_t size() const { return std::uint64_t{2} << (6 * men_.size()); }

  /// Nothing if that placing is illegal. Numbers wrap round.
  std::optional<Position> at(std::uint64_t number) const {
    const Color turn = colors[number & 1];
    Board board;
    for (number >>= 1; const Piece man : men_) {
      const Square square = square_at(static_cast<int>(number & 63));
      if (contains(board.occupied(), square)) return std::nullopt;
      board.put(man, square);
      number >>= 6;
    }
    return position_if_legal(board, turn);
  }

  Position random(std::mt19937_64& source) const {
    while (true) {
      if (const std::optional<Position> position = at(source())) return *position;
    }
  }

  /// For a board with both kings.
  static std::optional<Position> position_if_legal(const Board& board, Color turn) {
    const bool is_legal = (board.men(Pawn) & (rank_squares(0) | rank_squares(7))) == 0 &&
                          board.attackers(turn, board.king(~turn)) == 0;
    return is_legal ? std::optional(Position::trusted(board, turn)) : std::nullopt;
  }

 private:
  std::vector<Piece> men_;
};

/// How many of the numbered symmetries the rules of chess allow.
inline int reflections_of(const Board& board) { return board.men(Pawn) == 0 ? 8 : 2; }

/// Without castling or en passant rights.
inline Position reflection(const Position& position, int number) {
  return Position::trusted(position.board().transformed(Symmetry::numbered(number)), position.turn());
}

}  // namespace endlore
