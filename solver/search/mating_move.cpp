// Most of a search for mate is spent on its last move, so that looks only where a check could come from.

#include "solver/search/mating_move.hpp"

namespace endlore {
namespace {

/// The men of the side to move that stand alone between one of its sliders and the enemy king.
Bitboard maskers_of(const Board& board, Color side) {
  const Square king = board.king(~side);
  Bitboard maskers = 0;
  for (const Square slider : Squares(board.sliders_in_line(king) & board.men(side))) {
    const Bitboard blockers = between(slider, king) & board.occupied();
    if (!more_than_one(blockers)) maskers |= blockers & board.men(side);
  }
  return maskers;
}

}  // namespace

std::optional<Move> mating_move(const Position& position) {
  const Board& board = position.board();
  const Color side = position.turn();
  const Square king = board.king(~side);
  const Bitboard seventh = rank_squares(side == White ? 6 : 1);
  const bool is_plain = maskers_of(board, side) == 0 && (board.men(side, Pawn) & seventh) == 0 &&
                        (position.setup().castling & board.men(side)) == 0 && !position.setup().en_passant;
  Bitboard targets = all_squares;
  if (is_plain) {
    const Bitboard diagonals = bishop_attacks(king, board.occupied());
    const Bitboard lines = rook_attacks(king, board.occupied());
    const std::array<Bitboard, 5> checking{pawn_attacks(~side, king), knight_attacks(king), diagonals, lines,
                                           diagonals | lines};
    const Bitboard pawns = board.men(side, Pawn);
    targets = checking[Pawn] & surroundings(pawns | (side == White ? pawns << 8 : pawns >> 8));
    for (const Role role : promotions) {
      for (const Square from : Squares(board.men(side, role))) {
        if ((attack_tables.piece[role][from] & checking[role]) != 0)
          targets |= attacks({side, role}, from, board.occupied()) & checking[role];
      }
    }
    targets &= ~board.men(side);
    if (targets == 0) return std::nullopt;
  }
  for (const Move move : position.legal_moves(targets)) {
    if (position.gives_check(move) && position.after(move).is_checkmate()) return move;
  }
  return std::nullopt;
}

}  // namespace endlore
