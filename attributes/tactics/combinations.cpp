#include "attributes/tactics/combinations.hpp"

#include <algorithm>
#include <ranges>

#include "attributes/geometry.hpp"
#include "solver/search/mating_move.hpp"

namespace endlore {
namespace {

bool can_take(const Position& position, Square victim) {
  return position.board().attackers(position.turn(), victim) != 0 &&
         !position.legal_moves(bit(victim)).empty();
}

/// The owner is to move, has a move, and after each one `is_lost(position, man)`. A capture counts as an
/// escape.
template <typename IsLost>
bool every_reply_loses(const Position& position, Square man, IsLost is_lost) {
  // Most men are saved by moving them, so that is tried before the other moves are listed.
  const Piece piece = position.board().at(man);
  const Bitboard flights =
      piece.role == Pawn ? bit(ahead(piece.color, man)) : empty_board_attacks(piece, man);
  const auto loses = [&](Move reply) {
    return !position.is_capture(reply) && is_lost(position.after(reply), reply.from == man ? reply.to : man);
  };
  const MoveList first_replies = position.legal_moves(flights);
  if (!std::ranges::all_of(first_replies | std::views::reverse, loses)) return false;
  const MoveList other_replies = position.legal_moves(~flights);
  return first_replies.size() + other_replies.size() > 0 && std::ranges::all_of(other_replies, loses);
}

/// The squares on which a man of the side to move could attack one of `targets`, on an empty board or not.
Bitboard posts_against(const Position& position, Bitboard targets) {
  const Board& board = position.board();
  Bitboard posts = 0;
  for (const Square from : Squares(board.men(position.turn()))) {
    const Piece reversed{~position.turn(), board.at(from).role};
    for (const Square target : Squares(targets)) posts |= empty_board_attacks(reversed, target);
  }
  return posts;
}

template <bool (*takes)(const Position&, Square)>
bool falls_to_the_mover(const Position& position, Square victim) {
  if (takes(position, victim)) return true;
  const Color hunter = position.turn();
  const Bitboard targets = bit(victim) | bit(position.board().king(~hunter));
  return std::ranges::any_of(
      position.legal_moves(posts_against(position, targets) & ~position.board().occupied()), [&](Move move) {
        const Bitboard blockers = position.board().occupied() & ~bit(move.from);
        return (attacks({hunter, move.arrives}, move.to, blockers) & targets) != 0 &&
               every_reply_loses(position.after(move), victim, takes);
      });
}

bool promotes_now(const Position& position, Square pawn) {
  const Bitboard last_rank = rank_squares(position.turn() == White ? 7 : 0);
  return std::ranges::any_of(position.legal_moves(last_rank & king_attacks(pawn)), [&](Move move) {
    if (move.from != pawn || (move.arrives != Queen && move.arrives != Rook)) return false;
    const Position next = position.after(move);
    // A rook is worth choosing only where a queen stalemates.
    if (move.arrives == Rook && !position.after({move.from, move.to, move.kind, Queen}).is_stalemate())
      return false;
    return !next.is_stalemate() && !falls_to_the_mover<can_take>(next, move.to) && !mating_move(next);
  });
}

}  // namespace

bool can_take_safely(const Position& position, Square victim) {
  return can_take_safely_so_that(position, victim, [](const Position&, Move) { return true; });
}

bool can_take_safely_so_that(const Position& position, Square victim,
                             const std::function<bool(const Position&, Move)>& follows) {
  if (position.board().attackers(position.turn(), victim) == 0) return false;
  return std::ranges::any_of(position.legal_moves(bit(victim)), [&](Move capture) {
    const Position next = position.after(capture);
    return !can_take(next, victim) && !next.is_stalemate() && follows(next, capture);
  });
}

bool is_trapped(const Position& position, Square victim) {
  const bool owner_moves = contains(position.board().men(position.turn()), victim);
  return owner_moves ? every_reply_loses(position, victim, can_take_safely)
                     : can_take_safely(position, victim);
}

bool falls_by_force(const Position& position, Square victim) {
  const bool owner_moves = contains(position.board().men(position.turn()), victim);
  return owner_moves ? every_reply_loses(position, victim, falls_to_the_mover<can_take_safely>)
                     : falls_to_the_mover<can_take_safely>(position, victim);
}

bool is_hunted(const Position& position, Square victim) {
  if (falls_to_the_mover<falls_to_the_mover<can_take_safely>>(position, victim)) return true;
  return std::ranges::any_of(position.legal_moves(~position.board().occupied()), [&](Move move) {
    const Position next = position.after(move);
    return !more_than_one(safe_squares(next.board(), victim)) && falls_by_force(next, victim);
  });
}

bool promotes_by_force(const Position& position, Square pawn) {
  const Color owner = position.board().at(pawn).color;
  if (relative_rank(owner, pawn) != 6) return false;
  if (position.turn() == owner) return promotes_now(position, pawn);
  const MoveList replies = position.legal_moves();
  // Most pawns are stopped by a move that covers the queening square, and that is much quicker to see.
  const auto leaves_it_uncovered = [&](Move reply) {
    const Square goal = ahead(owner, pawn);
    const Board board = position.after(reply).board();
    const bool can_capture = (pawn_attacks(owner, pawn) & board.men(~owner)) != 0;
    const Bitboard guards = board.attackers(~owner, goal, board.occupied() & ~bit(pawn)) & ~board.men(King);
    // A guard that is pinned cannot take, which takes a piece to pin it.
    const bool has_piece = (board.men(owner) & ~board.men(King) & ~board.men(Pawn)) != 0;
    return reply.to != pawn && (can_capture || has_piece || guards == 0);
  };
  const auto allows_promotion = [&](Move reply) { return promotes_now(position.after(reply), pawn); };
  return !replies.empty() && std::ranges::all_of(replies, leaves_it_uncovered) &&
         std::ranges::all_of(replies, allows_promotion);
}

bool has_safe_check(const Position& position) {
  return std::ranges::any_of(position.legal_moves(), [&](Move move) {
    if (!position.gives_check(move)) return false;
    const Position next = position.after(move);
    return !can_take(next, move.to) && !can_take(next, first(next.checkers()));
  });
}

}  // namespace endlore
