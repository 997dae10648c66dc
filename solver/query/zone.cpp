#include "solver/query/zone.hpp"

#include <algorithm>

#include "solver/base/error.hpp"

namespace endlore {

std::optional<Position> with_man_on(const Position& position, Square man, Square to) {
  if (to == man) return position;
  const Piece piece = position.board().at(man);
  const Bitboard barred =
      position.board().occupied() | (piece.role == Pawn ? rank_squares(0) | rank_squares(7) : 0);
  if (contains(barred, to)) return std::nullopt;
  const Board moved = position.board().rearranged(bit(man), piece, to);
  if (moved.attackers(position.turn(), moved.king(~position.turn())) != 0) return std::nullopt;
  return Position::trusted(moved, position.turn());
}

Zone zone_of(Oracle& oracle, const Position& position, Square man, Bitboard among) {
  if (!contains(position.board().occupied(), man)) throw InputError("no man stands on " + name_of(man));
  require_no_castling(position);
  Zone zone{.position = position, .man = man};
  for (const Square square : Squares(among)) {
    if (const std::optional<Position> moved = with_man_on(position, man, square))
      zone.squares.at(static_cast<std::size_t>(oracle.result(*moved))) |= bit(square);
  }
  return zone;
}

bool is_quiet(const Position& position) {
  if (position.in_check()) return false;
  const Board& board = position.board();
  const Color turn = position.turn();
  // Whole tables are asked, and most positions need no list of moves.
  const bool may_convert = (board.attacked_by(turn, board.occupied()) & board.men(~turn)) != 0 ||
                           (board.men(turn, Pawn) & rank_squares(turn == White ? 6 : 1)) != 0 ||
                           position.setup().en_passant;
  return !may_convert || std::ranges::none_of(position.legal_moves(),
                                              [&](Move move) { return position.is_conversion(move); });
}

bool is_critical(Oracle& oracle, const Position& position) {
  if (!is_quiet(position)) return false;
  const Result result = oracle.result(position);
  for (const Square king : Squares(position.board().men(King))) {
    for (const Square to : Squares(king_attacks(king))) {
      const std::optional<Position> moved = with_man_on(position, king, to);
      if (moved && is_quiet(*moved) && oracle.result(*moved) != result) return true;
    }
  }
  return false;
}

}  // namespace endlore
