// The moves of a position: finding them and playing them.

#include "solver/chess/position.hpp"

namespace endlore {
namespace {

/// Whether a man other than the king may go to `to`, taking whatever stands on `taken`.
bool spares_king(const Board& board, Color side, Square from, Square to, Square taken) {
  const Bitboard blockers = (board.occupied() & ~bit(from) & ~bit(taken)) | bit(to);
  return (board.attackers(~side, board.king(side), blockers) & ~bit(taken)) == 0;
}

Bitboard pawn_destinations(const Board& board, Color side, Square from) {
  Bitboard pushes = bit(ahead(side, from)) & ~board.occupied();
  if (pushes != 0 && relative_rank(side, from) == 1) pushes |= bit(ahead(side, from, 2)) & ~board.occupied();
  return pushes | (pawn_attacks(side, from) & board.men(~side));
}

Bitboard king_destinations(const Board& board, Color side) {
  const Square king = board.king(side);
  return king_attacks(king) & ~board.men(side) & ~board.attacked_by(~side, board.occupied() & ~bit(king));
}

Bitboard en_passant_capturers(const Board& board, Color side, Square target) {
  Bitboard capturers = 0;
  for (const Square from : Squares(pawn_attacks(~side, target) & board.men(side, Pawn))) {
    if (spares_king(board, side, from, target, ahead(~side, target))) capturers |= bit(from);
  }
  return capturers;
}

/// The legal destinations of a man other than the king, en passant apart.
Bitboard destinations(const Board& board, Piece piece, Square from, bool in_check) {
  const Color side = piece.color;
  Bitboard reach = piece.role == Pawn ? pawn_destinations(board, side, from)
                                      : attacks(piece, from, board.occupied()) & ~board.men(side);
  const bool may_be_pinned = (board.sliders_in_line(board.king(side)) & board.men(~side)) != 0;
  if (!in_check && !may_be_pinned) return reach;
  for (const Square to : Squares(reach)) {
    if (!spares_king(board, side, from, to, to)) reach &= ~bit(to);
  }
  return reach;
}

void add_castling(const Setup& setup, Bitboard targets, MoveList& moves) {
  const Board& board = setup.board;
  const Square king = board.king(setup.turn);
  for (const Square rook : Squares(setup.castling & board.men(setup.turn))) {
    const Square to = square_at(rook > king ? king + 2 : king - 2);
    const Bitboard path = between(king, to) | bit(to);
    if (contains(targets, to) && (between(king, rook) & board.occupied()) == 0 &&
        (path & board.attacked_by(~setup.turn, board.occupied())) == 0) {
      moves.push_back({king, to, Move::Castling, King});
    }
  }
}

}  // namespace

MoveList Position::legal_moves(Bitboard targets) const {
  MoveList moves;
  const Color side = turn();
  const Square king = board().king(side);
  const bool checked = in_check();
  if ((king_attacks(king) & targets) != 0) {
    for (const Square to : Squares(king_destinations(board(), side) & targets)) {
      moves.push_back({king, to, Move::Ordinary, King});
    }
  }
  for (const Square from : Squares(board().men(side) & ~bit(king))) {
    const Piece piece = board().at(from);
    for (const Square to : Squares(destinations(board(), piece, from, checked) & targets)) {
      if (piece.role == Pawn && relative_rank(side, to) == 7) {
        for (const Role role : promotions) moves.push_back({from, to, Move::Promotion, role});
      } else {
        moves.push_back({from, to, Move::Ordinary, piece.role});
      }
    }
  }
  if (setup_.en_passant && contains(targets, *setup_.en_passant)) {
    for (const Square from : Squares(en_passant_capturers(board(), side, *setup_.en_passant))) {
      moves.push_back({from, *setup_.en_passant, Move::EnPassant, Pawn});
    }
  }
  if (setup_.castling != 0 && !checked) add_castling(setup_, targets, moves);
  return moves;
}

bool Position::has_legal_move() const {
  return king_destinations(board(), turn()) != 0 || !legal_moves().empty();
}

Position Position::after(Move move) const {
  const Color side = turn();
  Setup next = setup_;
  next.board.clear(move.from);
  next.board.clear(move.kind == Move::EnPassant ? ahead(~side, move.to) : move.to);
  next.board.put({side, move.arrives}, move.to);
  if (move.kind == Move::Castling) {
    next.board.clear(square_at(move.to > move.from ? 7 : 0, rank_of(move.from)));
    next.board.put({side, Rook}, first(between(move.from, move.to)));
  }
  next.castling &= ~(bit(move.from) | bit(move.to));
  if (move.arrives == King) next.castling &= ~rank_squares(side == White ? 0 : 7);
  next.en_passant.reset();
  if (move.arrives == Pawn && rank_distance(move.from, move.to) == 2) {
    const Square passed = ahead(side, move.from);
    if (en_passant_capturers(next.board, ~side, passed) != 0) next.en_passant = passed;
  }
  next.halfmove_clock = is_zeroing(move) ? 0 : next.halfmove_clock + 1;
  next.move_number += side == Black ? 1 : 0;
  next.turn = ~side;
  return Position(next);
}

}  // namespace endlore
