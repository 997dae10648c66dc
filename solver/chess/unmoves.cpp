#include "solver/chess/unmoves.hpp"

#include "solver/base/error.hpp"
#include "solver/chess/game.hpp"

namespace endlore {
namespace {

/// Guesses at the earlier position, and lets the move generator decide.
class Retractor {
 public:
  explicit Retractor(const Position& position)
      : position_(position), board_(position.board()), mover_(~position.turn()) {}

  std::vector<Unmove> all() {
    for (const Square to : Squares(board_.men(mover_))) {
      const Piece man = board_.at(to);
      if (man.role != Pawn) retract(man, to, attacks(man, to, board_.occupied()));
      if (man.role == Pawn || (man.role != King && relative_rank(mover_, to) == 7))
        retract(
            {mover_, Pawn}, to,
            pawn_attacks(~mover_, to) | (file_squares(file_of(to)) & surroundings(surroundings(bit(to)))));
      if (man.role == King && relative_rank(mover_, to) == 0 && gap(file_of(to), 4) == 2) uncastle(to);
    }
    return found_;
  }

 private:
  void retract(Piece man, Square to, Bitboard origins) {
    for (const Square from : Squares(origins & ~board_.occupied())) {
      const Board back = board_.rearranged(bit(to), man, from);
      offer({.board = back, .en_passant = std::nullopt}, from, to);
      for (const Role victim : {Queen, Rook, Bishop, Knight, Pawn})
        offer({.board = back.rearranged(0, {~mover_, victim}, to), .en_passant = std::nullopt}, from, to);
      if (man.role == Pawn && relative_rank(mover_, to) == 5 &&
          !contains(back.occupied(), ahead(mover_, to, -1)))
        offer({.board = back.rearranged(0, {~mover_, Pawn}, ahead(mover_, to, -1)), .en_passant = to}, from,
              to);
    }
  }

  void uncastle(Square to) {
    const Square home = square_at(4, rank_of(to));
    const Square corner = square_at(file_of(to) > 4 ? 7 : 0, rank_of(to));
    const Bitboard rook = between(home, to) & board_.men(mover_, Rook);
    if (rook == 0 || (board_.occupied() & (bit(home) | bit(corner))) != 0) return;
    offer({.board = board_.rearranged(bit(to), {mover_, King}, home).rearranged(rook, {mover_, Rook}, corner),
           .castling = bit(corner),
           .en_passant = std::nullopt},
          home, to);
  }

  void offer(Setup setup, Square from, Square to) {
    setup.turn = mover_;
    setup.castling |= position_.setup().castling;
    std::vector<std::string> dropped;
    try {
      const Position before = Position::validated(setup, dropped);
      for (const Move move : before.legal_moves(bit(to))) {
        if (move.from == from && dropped.empty() && identity_of(before.after(move)) == identity_of(position_))
          found_.push_back({before, move});
      }
    } catch (const InputError&) {
      return;
    }
  }

  const Position& position_;
  const Board& board_;
  Color mover_;
  std::vector<Unmove> found_;
};

}  // namespace

std::vector<Unmove> unmoves_of(const Position& position) { return Retractor(position).all(); }

}  // namespace endlore
