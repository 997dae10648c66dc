#include "induce/plans/constraint.hpp"

#include "attributes/geometry.hpp"

namespace endlore {

Bitboard Waypoint::on(const Board& board) const {
  if (kind == Fixed) return within;
  Bitboard squares = 0;
  for (const Square pawn : Squares(board.men(side, Pawn) & within)) {
    squares |= kind == Pawns             ? bit(pawn)
               : kind == Fronts          ? bit(ahead(side, pawn))
               : kind == QueeningSquares ? bit(queening_square(side, pawn))
                                         : key_squares(side, pawn);
  }
  return squares;
}

bool Constraint::allows(const Position& position, Move move) const {
  const Board& board = position.board();
  const Bitboard squares = waypoint.on(board);
  if (kind == Push) return contains(squares, move.from);
  if (move.arrives != King || squares == 0) return false;
  if (kind == Near) return walk_length(move.to, squares, 0) <= range;
  // The way round the pawns counts too, where it is not the straight one.
  const Color us = position.turn();
  Bitboard barred = board.men(us, Pawn);
  for (const Square pawn : Squares(board.men(~us, Pawn))) barred |= pawn_attacks(~us, pawn);
  return std::ranges::any_of(std::array{Bitboard{0}, barred & ~squares}, [&](Bitboard avoided) {
    return walk_length(move.to, squares, avoided) < walk_length(move.from, squares, avoided);
  });
}

}  // namespace endlore
