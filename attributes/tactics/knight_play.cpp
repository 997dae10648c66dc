#include "attributes/tactics/knight_play.hpp"

#include "attributes/geometry.hpp"
#include "attributes/tactics/combinations.hpp"

namespace endlore {
namespace {

constexpr Bitboard spread_by_knight(Bitboard set) {
  const Bitboard one = ((set << 1) & ~file_squares(0)) | ((set >> 1) & ~file_squares(7));
  const Bitboard two = ((set << 2) & ~(file_squares(0) | file_squares(1))) |
                       ((set >> 2) & ~(file_squares(6) | file_squares(7)));
  return (one << 16) | (one >> 16) | (two << 8) | (two >> 8);
}

/// By the square of the king who sets out first, and then by that of the other, whose territory it is.
const auto territories = [] {
  std::array<std::array<Bitboard, 64>, 64> found{};
  for (const Square leader : Squares(all_squares)) {
    for (const Square king : Squares(all_squares)) {
      Bitboard theirs = bit(leader);
      Bitboard& ours = found[leader][king] = bit(king);
      for (int move = 0; move < 7; ++move) {
        theirs |= surroundings(theirs) & ~surroundings(ours);
        ours |= surroundings(ours) & ~surroundings(theirs);
      }
    }
  }
  return found;
}();

/// The knight's moves from each square to b2, on an empty board.
constexpr auto hops_to_b2 = [] {
  std::array<int, 64> hops{};
  for (Bitboard reached = bit(square_at(1, 1)); reached != all_squares;
       reached |= spread_by_knight(reached)) {
    for (const Square square : Squares(~reached)) ++hops[square];
  }
  return hops;
}();

}  // namespace

Bitboard hops_from(Bitboard set) { return spread_by_knight(set); }

int hop_length(Square from, Bitboard goal, Bitboard open) {
  int hops = 0;
  for (Bitboard reached = bit(from); (reached & goal) == 0 && hops < 5; ++hops)
    reached |= hops_from(reached) & open;
  return hops;
}

Bitboard unattacked(const Board& board, Square piece) {
  const Color side = board.at(piece).color;
  return ~board.attacked_by(~side, board.occupied() & ~bit(piece) & ~board.men(side, King));
}

int way_home(const Board& board, Square knight) {
  const Color side = board.at(knight).color;
  const Bitboard home = king_attacks(board.king(side));
  return hop_length(knight, home, unattacked(board, knight) | (home & ~king_attacks(board.king(~side))));
}

Bitboard territory_of(const Board& board, Color side) {
  return territories[board.king(~side)][board.king(side)];
}

int fortress_count(const Board& board, Square knight) {
  const Color side = contains(board.men(White), knight) ? White : Black;
  int best = 99;
  for (const int mirror : {0, 7, 56, 63}) {
    const Square king = square_at(board.king(side) ^ mirror);
    const int moves = hops_to_b2[knight ^ mirror] +
                      std::min(distance(king, square_at(1, 2)), distance(king, square_at(2, 1)));
    best =
        std::min(best, (2 * moves) - straight_steps(square_at(board.king(~side) ^ mirror), square_at(1, 1)));
  }
  return best;
}

int outlook(const Position& position, Square knight, int lost, int (*measure)(const Board&, Square)) {
  constexpr int safe = 99;
  if (can_take_safely(position, knight)) return lost;
  int least = safe;
  for (const Move move : position.legal_moves(~position.board().occupied())) {
    const Position after = position.after(move);
    const MoveList replies = after.legal_moves();
    int most = replies.empty() && !after.in_check() ? safe : lost;
    for (const Move reply : replies) {
      if (most >= least) break;
      const Position next = after.after(reply);
      const Square now = reply.from == knight ? reply.to : knight;
      const int found = after.is_capture(reply) ? safe : measure(next.board(), now);
      if (found > most && (found == safe || !can_take_safely(next, now))) most = found;
    }
    least = std::min(least, most);
    if (least == lost) break;
  }
  return least;
}

}  // namespace endlore
