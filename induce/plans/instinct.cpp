#include "induce/plans/instinct.hpp"

#include "attributes/geometry.hpp"

namespace endlore {
namespace {

bool is_passed(const Board& board, Color side, Square pawn) {
  const Bitboard path = path_of(side, pawn);
  const Bitboard lanes = surroundings(path) & ~rank_squares(rank_of(pawn));
  return (lanes & board.men(~side, Pawn)) == 0 && (path & board.men(Pawn)) == 0;
}

bool hangs(const Board& board, Square man) {
  const Color side = board.at(man).color;
  return board.attackers(~side, man) != 0 && board.attackers(side, man) == 0;
}

/// King moves first, and then straightness.
int remoteness(Square from, Square to) { return (4 * distance(from, to)) + straight_steps(from, to); }

/// With the enemy to move.
int worth_of_king(const Board& board, Color us, Square king) {
  constexpr int far = 50;
  int to_help = board.men(us, Pawn) == 0 ? 0 : far;
  int to_stop = board.men(~us, Pawn) == 0 ? 0 : far;
  int worth = 0;
  for (const Square pawn : Squares(board.men(us, Pawn))) {
    for (const Square key : Squares(key_squares(us, pawn)))
      to_help = std::min(to_help, remoteness(king, key));
    if (distance(board.king(~us), pawn) == 1 && distance(king, pawn) > 1) worth -= 30;
  }
  for (const Square pawn : Squares(board.men(~us, Pawn))) {
    const bool is_free = is_passed(board, ~us, pawn);
    to_stop = std::min(to_stop, remoteness(king, is_free ? ahead(~us, pawn) : pawn));
    if (is_free)
      worth -=
          15 * std::clamp(distance(king, queening_square(~us, pawn)) - steps_to_promote(~us, pawn), 0, 3);
  }
  const Square other = board.king(~us);
  const bool opposes = file_distance(king, other) % 2 == 0 && rank_distance(king, other) % 2 == 0;
  return worth - to_help - (2 * to_stop) + (!opposes ? 0 : straight_steps(king, other) == 2 ? 9 : 2);
}

int appeal_of_push(const Board& after, Color us, Square pawn) {
  const int steps = steps_to_promote(us, pawn);
  const Square goal = queening_square(us, pawn);
  const bool is_free = is_passed(after, us, pawn);
  const bool is_escorted = (path_of(us, pawn) & ~king_attacks(after.king(us))) == 0 && !hangs(after, pawn);
  if (is_free && (distance(after.king(~us), goal) > steps + 1 || is_escorted)) return 100 - (10 * steps);
  if (hangs(after, pawn) && distance(after.king(~us), pawn) == 1) return -60;
  if ((pawn_attacks(us, pawn) & after.men(~us, Pawn)) != 0) return 10;
  return is_free ? 4 - steps : -2;
}

}  // namespace

int appeal_of(const Position& position, Move move) {
  const Color us = position.turn();
  const Board& board = position.board();
  const Position after = position.after(move);
  if (move.kind == Move::Promotion) return move.arrives == Queen ? 300 : -100;
  const int gain = position.is_capture(move) ? 200 : 0;
  if (move.arrives == Pawn) return gain + appeal_of_push(after.board(), us, move.to);
  if (move.arrives == King) {
    const Bitboard queens = board.men(us, Queen);
    if (queens != 0)
      return gain + (3 * edge_distance(move.to)) - (2 * distance(move.to, first(queens))) +
             distance(move.to, board.king(~us));
    return gain + worth_of_king(after.board(), us, move.to) - worth_of_king(board, us, move.from);
  }
  Bitboard paths = 0;
  for (const Square pawn : Squares(board.men(~us, Pawn))) paths |= path_of(~us, pawn);
  return gain + (hangs(after.board(), move.to) ? -400 : 0) + (after.in_check() ? 60 : 0) +
         (contains(paths, move.to) ? 90 : 0) - distance(move.to, board.king(~us));
}

}  // namespace endlore
