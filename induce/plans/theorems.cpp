#include "induce/plans/theorems.hpp"

#include <fmt/core.h>

#include "attributes/geometry.hpp"
#include "solver/chess/dead_position.hpp"

namespace endlore {
namespace {

Bitboard army_of(const Board& board, Color side) { return board.men(side) & ~board.men(King); }
bool is_rooks_pawn(Square pawn) { return from_edge(file_of(pawn)) == 0; }

/// Another pawn of his is so near to the enemy king that stalemate may be hard to avoid.
bool hems_in(const Board& board, Color side, Square pawn) {
  const Square king = board.king(~side);
  return edge_distance(king) == 0 &&
         (board.men(side, Pawn) & ~bit(pawn) & surroundings(surroundings(bit(king)))) != 0;
}

bool has_key_square(const Position& position, Color side) {
  constexpr int most_pawns = 3;
  const Board& board = position.board();
  const Square king = board.king(side);
  if (count(army_of(board, side)) > most_pawns || (army_of(board, side) & ~board.men(Pawn)) != 0)
    return false;
  for (const Square pawn : Squares(board.men(side, Pawn))) {
    const bool is_safe =
        distance(king, pawn) == 1 ||
        (!is_rooks_pawn(pawn) && (position.turn() == side || distance(board.king(~side), pawn) > 1));
    if (contains(key_squares(side, pawn), king) && is_safe && (path_of(side, pawn) & board.men(Pawn)) == 0 &&
        !hems_in(board, side, pawn))
      return !position.is_stalemate();
  }
  return false;
}

/// With the queen's side to move.
std::optional<Theorem> queen_against_pawns(const Position& position) {
  const Board& board = position.board();
  const Color them = ~position.turn();
  const Bitboard queens = board.men(position.turn(), Queen);
  const Bitboard pawns = army_of(board, them);
  if (queens == 0 || position.in_check() || (pawns & ~board.men(Pawn)) != 0) return std::nullopt;
  if (!more_than_one(pawns) && (path_of(them, first(pawns)) & queens) != 0) return Theorem::QueenInFront;
  int within_three = 0;
  for (const Square pawn : Squares(pawns)) {
    const int steps = steps_to_promote(them, pawn);
    const bool has_tricks = from_edge(file_of(pawn)) % 2 == 0;
    if (steps < (more_than_one(pawns) || has_tricks ? 3 : 2)) return std::nullopt;
    within_three += steps <= 3 ? 1 : 0;
  }
  return within_three <= 1 ? std::optional(Theorem::QueenAgainstPawns) : std::nullopt;
}

std::optional<Theorem> king_against_pawns(const Board& board, Color side) {
  const Bitboard pawns = army_of(board, ~side);
  if ((pawns & ~board.men(Pawn)) != 0) return std::nullopt;
  const Square king = board.king(side);
  const Square leader = side == White ? first(pawns) : last(pawns);
  const Bitboard path = path_of(~side, leader);
  if (is_rooks_pawn(leader) && (pawns & ~file_squares(file_of(leader))) == 0 && count(pawns) <= 3 &&
      (contains(path, king) || distance(king, queening_square(~side, leader)) <= 1))
    return Theorem::Corner;
  if (!more_than_one(pawns) && contains(path, king) && distance(king, leader) <= 2 &&
      relative_rank(side, king) > 0)
    return Theorem::KingInFront;
  return std::nullopt;
}

/// Against one piece. Only a king on the edge, with the other king close, can be caught in a net.
std::optional<Theorem> queen_against_piece(const Position& position, Color side) {
  const Board& board = position.board();
  const Bitboard ours = army_of(board, side);
  const Bitboard theirs = army_of(board, ~side);
  if (ours == 0 || ours != board.men(side, Queen) || more_than_one(ours) || more_than_one(theirs) ||
      (theirs & board.men(Pawn)) != 0)
    return std::nullopt;
  const Square king = board.king(side);
  const int apart = distance(king, board.king(~side));
  if (position.turn() == side)
    return !position.in_check() && (edge_distance(king) > 0 || apart > 2)
               ? std::optional(Theorem::QueenInTime)
               : std::nullopt;
  const Square queen = first(ours);
  const bool is_close = distance(king, queen) == 1 && (edge_distance(king) > 1 || apart > 4);
  const bool is_off_the_line = board.men(~side, Queen) != 0 &&
                               !contains(empty_board_attacks({side, Queen}, king), queen) &&
                               edge_distance(king) > 0 && apart > 2;
  return board.attackers(~side, queen) == 0 && (is_close || is_off_the_line)
             ? std::optional(Theorem::QueenIsSafe)
             : std::nullopt;
}

}  // namespace

std::optional<Theorem> theorem_of_win(const Position& position, Color side) {
  const Board& board = position.board();
  const bool has_the_move = position.turn() == side;
  if (!has_the_move && position.is_checkmate()) return Theorem::Mate;
  if (army_of(board, ~side) != 0) return has_the_move ? queen_against_pawns(position) : std::nullopt;
  const bool is_small = count(army_of(board, side)) <= 2;
  const bool has_piece = board.men(side, Queen) != 0 || (board.men(side, Rook) != 0 && is_small);
  // A larger army can be in its own way, or unable to lift a stalemate.
  if (has_the_move && has_piece &&
      (is_small || (position.has_legal_move() && position.passed().has_legal_move())))
    return Theorem::PieceAgainstKing;
  return has_key_square(position, side) ? std::optional(Theorem::KeySquare) : std::nullopt;
}

std::optional<Theorem> theorem_of_safety(const Position& position, Color side) {
  const Board& board = position.board();
  if (position.is_stalemate()) return Theorem::Stalemate;
  if (cannot_be_lost(position, side)) return Theorem::NothingToMateWith;
  return army_of(board, side) == 0 ? king_against_pawns(board, side) : queen_against_piece(position, side);
}

std::string in_words(Theorem theorem, Color side) {
  constexpr std::array sentences{"{0} has given mate",
                                 "{0} is a piece up against a lone king",
                                 "the queen wins, since no pawn is far enough on",
                                 "the queen stands in front of the last pawn, and wins",
                                 "the {2} king stands on a key square, so the pawn will queen",
                                 "it is stalemate",
                                 "{1} has nothing left to win with",
                                 "the {2} king stands just in front of the pawn, and cannot be driven off",
                                 "the {2} king cannot be driven from the corner of a rook's pawn",
                                 "{0} has queened in time",
                                 "no checks can win the {2} queen",
                                 "the new queen decides"};
  return fmt::format(fmt::runtime(sentences.at(static_cast<std::size_t>(theorem))), name_of(side),
                     name_of(~side), adjective_of(side));
}

}  // namespace endlore
