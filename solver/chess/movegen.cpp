// The moves of a position: finding them and playing them.

#include "solver/chess/position.hpp"

namespace endlore {
namespace {

Bitboard pawn_destinations(const Board& board, Color side, Square from) {
  Bitboard pushes = bit(ahead(side, from)) & ~board.occupied();
  if (pushes != 0 && relative_rank(side, from) == 1) pushes |= bit(ahead(side, from, 2)) & ~board.occupied();
  return pushes | (pawn_attacks(side, from) & board.men(~side));
}

Bitboard king_destinations(const Board& board, Color side, Bitboard targets) {
  const Square king = board.king(side);
  const Bitboard steps = king_attacks(king) & targets & ~board.men(side);
  if (steps == 0) return 0;
  const Bitboard blockers = board.occupied() & ~bit(king);
  if (more_than_one(steps)) return steps & ~board.attacked_by(~side, blockers);
  return board.attackers(~side, first(steps), blockers) == 0 ? steps : 0;
}

Bitboard en_passant_capturers(const Board& board, Color side, Square target) {
  Bitboard capturers = 0;
  for (const Square from : Squares(pawn_attacks(~side, target) & board.men(side, Pawn))) {
    const Bitboard taken = bit(ahead(~side, target));
    const Bitboard blockers = (board.occupied() & ~bit(from) & ~taken) | bit(target);
    if ((board.attackers(~side, board.king(side), blockers) & ~taken) == 0) capturers |= bit(from);
  }
  return capturers;
}

/// Where a man other than the king may go without leaving him in check, en passant apart: onto every line of
/// fire that nothing else blocks, or onto the attacker.
Bitboard squares_that_spare_king(const Board& board, Color side, Square from) {
  const Square king = board.king(side);
  Bitboard allowed = all_squares;
  for (const Square attacker : Squares(board.attackers(~side, king, board.occupied() & ~bit(from)))) {
    allowed &= between(attacker, king) | bit(attacker);
  }
  return allowed;
}

Bitboard destinations(const Board& board, Piece piece, Square from, Bitboard targets) {
  const Bitboard reach =
      targets & (piece.role == Pawn ? pawn_destinations(board, piece.color, from)
                                    : attacks(piece, from, board.occupied()) & ~board.men(piece.color));
  return reach == 0 ? 0 : reach & squares_that_spare_king(board, piece.color, from);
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
  for (const Square to : Squares(king_destinations(board(), side, targets)))
    moves.push_back({king, to, Move::Ordinary, King});
  for (const Square from : Squares(board().men(side) & ~bit(king))) {
    const Piece piece = board().at(from);
    for (const Square to : Squares(destinations(board(), piece, from, targets))) {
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
  if (setup_.castling != 0 && !in_check()) add_castling(setup_, targets, moves);
  return moves;
}

bool Position::has_legal_move() const {
  return king_destinations(board(), turn(), all_squares) != 0 || !legal_moves().empty();
}

Position Position::after(Move move) const {
  const Color side = turn();
  const Square taken = move.kind == Move::EnPassant ? ahead(~side, move.to) : move.to;
  const Bitboard lost_rights = move.arrives == King ? rank_squares(side == White ? 0 : 7) : 0;
  Position next(board().rearranged(bit(move.from) | bit(taken), {side, move.arrives}, move.to), ~side);
  next.setup_.castling = setup_.castling & ~(bit(move.from) | bit(move.to) | lost_rights);
  next.setup_.halfmove_clock = is_zeroing(move) ? 0 : setup_.halfmove_clock + 1;
  next.setup_.move_number = setup_.move_number + (side == Black ? 1 : 0);
  if (move.kind == Move::Castling) {
    const Square corner = square_at(move.to > move.from ? 7 : 0, rank_of(move.from));
    next.setup_.board =
        next.board().rearranged(bit(corner), {side, Rook}, first(between(move.from, move.to)));
  } else if (move.arrives == Pawn && rank_distance(move.from, move.to) == 2) {
    const Square passed = ahead(side, move.from);
    if (en_passant_capturers(next.board(), ~side, passed) != 0) next.setup_.en_passant = passed;
  }
  return next;
}

bool Position::gives_check(Move move) const {
  if (move.kind == Move::Castling || move.kind == Move::EnPassant) return after(move).in_check();
  const Square king = board().king(~turn());
  const Bitboard blockers = (board().occupied() & ~bit(move.from)) | bit(move.to);
  const bool is_direct = contains(empty_board_attacks({turn(), move.arrives}, move.to), king) &&
                         (between(move.to, king) & blockers) == 0;
  return is_direct || (contains(empty_board_attacks({White, Queen}, king), move.from) &&
                       (board().attackers(turn(), king, blockers) & ~bit(move.from)) != 0);
}

}  // namespace endlore
