#include "attributes/shapiro/corner_play.hpp"

namespace endlore {

Corner Corner::of(const Scene& s) {
  const Symmetry turn = turn_of(s);
  return {.wk = turn(s.our_king()),
          .bk = turn(s.their_king()),
          .br = turn(first(s.board.men(Rook))),
          .ply = s.ply};
}

Edge Corner::edge() const {
  const auto nearness = [&](Edge edge) {
    return std::pair(depth(edge, wk), wk == a8 ? depth(edge, br) : -depth(edge, bk));
  };
  return nearness(Edge::File) <= nearness(Edge::Rank) ? Edge::File : Edge::Rank;
}

bool Corner::is_goal_guarded() const {
  return distance(bk, a8) <= 1 || br == a8 || contains(rook_attacks(br, bit(wk) | bit(bk)), a8);
}

bool Corner::is_safe(Square square) const {
  const bool is_attacked = distance(wk, square) == 1;
  const bool is_protected = distance(bk, square) == 1;
  if (square == b8) return is_protected && !is_attacked;
  const bool costs_the_pawn = std::ranges::any_of(
      std::array{a7, b7}, [&](Square goal) { return distance(bk, goal) <= 1 && distance(square, goal) > 1; });
  return !is_attacked || is_protected || costs_the_pawn;
}

bool Corner::can_enter(Edge edge) const {
  const Square to = entry(edge);
  return contains(rook_reach(), to) && to != wk && (to == a7 || (!bars(edge) && is_safe(to)));
}

std::vector<Corner> Corner::white_steps() const {
  const Bitboard barred = surroundings(bit(bk)) | rook_attacks(br, bit(bk) | bit(a7)) | bit(br) | bit(a7);
  const Ply then = ply.later();
  std::vector<Corner> next;
  for (const Square to : Squares(king_attacks(wk) & ~barred)) next.push_back({to, bk, br, then});
  return next;
}

std::vector<Corner> Corner::holding_steps() const {
  std::vector<Corner> next = white_steps();
  std::erase_if(next,
                [](const Corner& one) { return one.can_enter() || one.is_goal_guarded() || one.wk == a8; });
  return next;
}

std::vector<Corner> Corner::black_steps() const {
  const Ply then = ply.later();
  std::vector<Corner> next;
  for (const Square to : Squares(king_attacks(bk) & ~(surroundings(bit(wk)) | bit(br) | bit(a7) | bit(b8)))) {
    const Corner after{wk, to, br, then};
    if (after.is_safe(br) || distance(to, a8) <= 1) next.push_back(after);
  }
  return next;
}

std::vector<Corner> Corner::rook_moves() const {
  const Ply then = ply.later();
  std::vector<Corner> next;
  for (const Square to : Squares(rook_reach() & ~(bit(wk) | bit(bk) | bit(a7)))) {
    if (is_safe(to)) next.push_back({wk, bk, to, then});
  }
  return next;
}

bool Corner::has_hidden_check() const {
  return is_on_edge() && depth(edge(), br) == 0 && contains(between(br, wk), bk);
}

bool Corner::is_stuck() const {
  // It stands for a king move, the rook's entry, the promotion and the loss of the queen.
  ply.later(4);
  return is_goal_guarded() || (is_delayed() && holding_steps().empty());
}

bool Corner::is_delayed() const {
  if (is_check() || wk == a8) return true;
  if (is_queen_aimed()) return false;
  // The longest trick is a promotion, two checks with their answers, and the loss of the queen.
  ply.later(6);
  const Edge near = edge();
  const bool wins_queen = is_on_edge() && can_enter(near) &&
                          (is_point_supported() || (is_lined_up() && distance(wk, point()) > 1));
  const bool is_driven_back =
      depth(near, wk) == 1 && is_opposition() && depth(near, br) > 1 && along(near, br) - along(near, wk) > 2;
  return wins_queen || is_driven_back || has_hidden_check() || (mating_squares() & ~queen_reach()) != 0;
}

Bitboard Corner::mating_squares() const {
  Bitboard squares = 0;
  for (const Corner& next : Corner{wk, bk, br, ply.later()}.rook_moves()) {
    const bool can_be_taken = (distance(wk, next.br) == 1 && distance(bk, next.br) > 1) || next.br == b8;
    if (next.is_check() && !can_be_taken && next.white_steps().empty()) squares |= bit(next.br);
  }
  return squares;
}

}  // namespace endlore
