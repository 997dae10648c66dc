// What makes a setup a legal position.

#include "solver/chess/position.hpp"

#include <fmt/core.h>

#include "solver/base/error.hpp"

namespace endlore {
namespace {

void check_army(const Board& board, Color side) {
  const int kings = count(board.men(side, King));
  if (kings != 1) throw InputError(fmt::format("{} has {} kings, and needs one", name_of(side), kings));
  int pawns_needed = count(board.men(side, Pawn));
  for (const Role role : promotions) {
    pawns_needed += std::max(0, count(board.men(side, role)) - (role == Queen ? 1 : 2));
  }
  if (pawns_needed > 8) {
    throw InputError(fmt::format("{} has more men than eight pawns could provide", name_of(side)));
  }
}

Bitboard possible_castling(const Board& board) {
  Bitboard corners = 0;
  for (const Color side : colors) {
    const int home = side == White ? 0 : 7;
    if (board.king(side) == square_at(4, home)) {
      corners |= board.men(side, Rook) & corner_squares & rank_squares(home);
    }
  }
  return corners;
}

bool follows_double_step(const Setup& setup, Square passed) {
  const Color stepper = ~setup.turn;
  return relative_rank(stepper, passed) == 2 &&
         contains(setup.board.men(stepper, Pawn), ahead(stepper, passed)) &&
         (setup.board.occupied() & (bit(passed) | bit(ahead(stepper, passed, -1)))) == 0;
}

}  // namespace

Position Position::validated(Setup setup, std::vector<std::string>& notes) {
  const Board& board = setup.board;
  for (const Color side : colors) check_army(board, side);
  if (const Bitboard stray = board.men(Pawn) & (rank_squares(0) | rank_squares(7)); stray != 0) {
    throw InputError(fmt::format("a pawn cannot stand on {}", name_of(first(stray))));
  }
  if (distance(board.king(White), board.king(Black)) == 1) {
    throw InputError("the kings stand next to each other");
  }
  if (board.attackers(setup.turn, board.king(~setup.turn)) != 0) {
    throw InputError(fmt::format("{} is in check with {} to move; is the side to move right?",
                                 name_of(~setup.turn), name_of(setup.turn)));
  }
  if ((setup.castling & ~possible_castling(board)) != 0) {
    notes.emplace_back("dropped castling rights whose king or rook is not at home");
    setup.castling &= possible_castling(board);
  }
  if (const std::optional<Square> passed = setup.en_passant) {
    const auto is_en_passant = [](Move move) { return move.kind == Move::EnPassant; };
    if (!follows_double_step(setup, *passed) ||
        std::ranges::none_of(Position(setup).legal_moves(bit(*passed)), is_en_passant)) {
      notes.push_back(
          fmt::format("dropped the en passant square {}: no pawn can be taken", name_of(*passed)));
      setup.en_passant.reset();
    }
  }
  return Position(setup);
}

Position Position::with_colors_swapped() const {
  constexpr Symmetry turn_over{.mirror_ranks = true};
  Setup swapped = setup_;
  swapped.board = board().with_colors_swapped();
  swapped.turn = ~turn();
  swapped.castling = transformed(setup_.castling, turn_over);
  if (setup_.en_passant) swapped.en_passant = turn_over(*setup_.en_passant);
  return Position(swapped);
}

std::vector<Position> one_step_from(const Position& position) {
  std::vector<Position> found;
  const Board& board = position.board();
  for (const Square from : Squares(board.occupied())) {
    const Piece man = board.at(from);
    const Bitboard barred = board.occupied() | (man.role == Pawn ? rank_squares(0) | rank_squares(7) : 0);
    for (const Square to : Squares(king_attacks(from) & ~barred)) {
      const Board moved = board.rearranged(bit(from), man, to);
      if (moved.attackers(position.turn(), moved.king(~position.turn())) == 0)
        found.push_back(Position::trusted(moved, position.turn()));
    }
  }
  return found;
}

}  // namespace endlore
