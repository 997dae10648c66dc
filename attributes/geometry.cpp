#include "attributes/geometry.hpp"

namespace endlore {

Bitboard key_squares(Color color, Square pawn) {
  const auto rank = [&](int relative) { return rank_squares(color == White ? relative : 7 - relative); };
  const int file = file_of(pawn);
  if (from_edge(file) == 0) return file_squares(file == 0 ? 1 : 6) & (rank(6) | rank(7));
  const int now = relative_rank(color, pawn);
  const Bitboard ranks = now < 4 ? rank(now + 2) : rank(std::min(now + 1, 6)) | rank(std::min(now + 2, 7));
  return ranks & surroundings(file_squares(file)) & ~bit(pawn);
}

Bitboard room_of(const Board& board, Color side) {
  const Bitboard king = bit(board.king(side));
  const Bitboard safe = ~(board.men(side) | board.attacked_by(~side, board.occupied() & ~king));
  // A rook walls the king in even while it is unprotected, so his walk does not go through it.
  const Bitboard open = king | (safe & ~board.men(~side));
  Bitboard room = 0;
  for (Bitboard wider = king; wider != room; wider = surroundings(room) & open) room = wider;
  return room | (surroundings(king) & safe);
}

int walk_length(Square from, Bitboard goal, Bitboard forbidden) {
  constexpr int longest = 12;
  int steps = 0;
  for (Bitboard reached = bit(from); (reached & goal) == 0 && steps < longest; ++steps) {
    reached |= surroundings(reached) & ~forbidden;
  }
  return steps;
}

Bitboard safe_squares(const Board& board, Square from) {
  const Piece man = board.at(from);
  return attacks(man, from, board.occupied()) & ~board.men(man.color) &
         ~board.attacked_by(~man.color, board.occupied() & ~bit(from));
}

}  // namespace endlore
