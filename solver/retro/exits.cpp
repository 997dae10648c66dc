#include "solver/retro/exits.hpp"

#include <algorithm>

#include "solver/chess/position.hpp"

namespace endlore {
namespace {

/// A counting sort: there are many seeds and few values.
std::vector<Seed> sorted_by_value(std::vector<Seed> seeds) {
  if (std::ranges::is_sorted(seeds, {}, &Seed::value)) {
    seeds.shrink_to_fit();
    return seeds;
  }
  int deepest = 0;
  for (const Seed& seed : seeds) deepest = std::max(deepest, seed.value.plies().count);
  const auto bucket = [&](const Seed& seed) {
    const int depth = seed.value.plies().count;
    return seed.value.result() == Result::Loss ? depth : (2 * deepest) + 1 - depth;
  };
  std::vector<std::size_t> starts((2 * deepest) + 3);
  for (const Seed& seed : seeds) ++starts[bucket(seed) + 1];
  for (std::size_t at = 1; at < starts.size(); ++at) starts[at] += starts[at - 1];
  std::vector<Seed> sorted(seeds.size());
  for (const Seed& seed : seeds) sorted[starts[bucket(seed)]++] = seed;
  return sorted;
}

}  // namespace

Exits::Exits(const Layout& layout, std::size_t stage, Color side, Reckoning reckoning,
             const Successors& successors, const PushLookup& pushes)
    : layout_(layout),
      successors_(successors),
      side_(side),
      reckoning_(reckoning),
      pawn_squares_(layout.placement_of_slice(stage * layout.stage_slices())),
      pawns_(layout.board_of(pawn_squares_, layout.pawns())) {
  const std::vector<Piece>& men = layout.men();
  for (int mover = 0; mover <= layout.last_man(); ++mover) {
    if (men[mover].color != side) continue;
    const bool is_pawn = men[mover].role == Pawn;
    if (is_pawn) add_pawn_exits(mover, pushes);
    for (int victim = 0; victim <= layout.last_man(); ++victim) {
      if (men[victim].color == side || men[victim].role == King) continue;
      if (!is_pawn) add_conversion({.mover = mover, .victim = victim, .reached = {}}, std::nullopt);
      const Bitboard possible = men[victim].role == Pawn ? bit(pawn_squares_[victim]) : ~pawns_.occupied();
      for (const Square to : Squares(is_pawn ? pawn_attacks(side, pawn_squares_[mover]) & possible : 0)) {
        add_conversion({.mover = mover, .victim = victim, .path = bit(to), .reached = {}}, to);
      }
    }
  }
}

void Exits::add_pawn_exits(int pawn, const PushLookup& pushes) {
  const Square from = pawn_squares_[pawn];
  Exit exit{.mover = pawn, .victim = std::nullopt, .reached = {}};
  for (int steps = 1; steps <= (relative_rank(side_, from) == 1 ? 2 : 1); ++steps) {
    const Square to = ahead(side_, from, steps);
    if (contains(pawns_.occupied(), to)) return;
    exit.path |= bit(to);
    if (relative_rank(side_, to) == 7) return add_conversion(exit, to);
    Board pushed = pawns_;
    pushed.clear(from);
    pushed.put({side_, Pawn}, to);
    exit.reached = pushes(layout_.stage_of(pushed));
    exit.invites_en_passant =
        steps == 2 && (pawn_attacks(side_, ahead(side_, from)) & pawns_.men(~side_)) != 0;
    exits_.push_back(exit);
  }
}

void Exits::add_conversion(Exit exit, std::optional<Square> pawn_to) {
  Board left = pawns_;
  Material rest = layout_.material();
  if (exit.victim) {
    rest = rest.without(layout_.men()[*exit.victim]);
    if (*exit.victim < layout_.pawns()) left.clear(pawn_squares_[*exit.victim]);
  }
  if (pawn_to) left.clear(pawn_squares_[exit.mover]);
  if (pawn_to && relative_rank(side_, *pawn_to) == 7) {
    for (const Role role : promotions) {
      if (!reckoning_.what_if.lets_promote(side_, role)) continue;
      left.put({side_, role}, *pawn_to);
      exit.reached = successors_.values({side_, rest.without({side_, Pawn}), role}, left);
      exits_.push_back(exit);
      left.clear(*pawn_to);
    }
    return;
  }
  if (pawn_to) left.put({side_, Pawn}, *pawn_to);
  exit.reached = successors_.values({side_, rest, std::nullopt}, left);
  exits_.push_back(exit);
}

/// The squares of the last man for which the move can be made, checks apart.
inline Bitboard Exits::playable(const Exit& exit, const Row& row) const {
  if (!exit.victim) return (row.occupied & exit.path) == 0 ? ~exit.path : 0;
  const Piece piece = layout_.men()[exit.mover];
  const Square from = row.squares[exit.mover];
  const Square to = row.squares[*exit.victim];
  if (*exit.victim == layout_.last_man())
    return piece.role == Pawn ? exit.path : attacks(piece, from, row.occupied);
  if (exit.mover == layout_.last_man()) return attacks(piece, to, row.occupied);
  const Bitboard reach = piece.role == Pawn ? exit.path : empty_board_attacks(piece, from);
  return contains(reach, to) && (between(from, to) & row.occupied) == 0 ? ~between(from, to) : 0;
}

// A move that leaves the king in check reaches an illegal position, whose value improves nothing.
inline void Exits::offer(const Exit& exit, const Row& row, Bitboard positions, ValueRow& best) const {
  const int last = layout_.last_man();
  const int victim = exit.victim.value_or(-1);
  std::uint64_t index = 0;
  // What one square of the last man adds to the index: he may stay, take, or be taken.
  std::uint64_t stride = 0;
  for (int man = layout_.pawns(); man <= last; ++man) {
    if (man == victim) continue;
    const int stands_like = man == exit.mover ? victim : man;
    index = (index << 6) | row.squares[stands_like];
    stride = (stride << 6) | (stands_like == last ? 1 : 0);
  }
  const auto [values, mirror] = exit.reached;
  if (exit.invites_en_passant) {
    Placement squares = row.squares;
    for (const Square square : Squares(positions)) {
      squares[last] = square;
      const Value without = values[index + square];
      if (without.is_legal()) best.improve(square, with_en_passant(exit, squares, without));
    }
  } else if (stride == 0) {
    best.improve(positions, values[index ^ mirror]);
  } else if (stride == 1 && mirror == 0) {
    best.improve(positions, values + index);
  } else {
    for (const Square square : Squares(positions))
      best.improve(square, values[(index + (square * stride)) ^ mirror]);
  }
}

/// What a double step is worth, given what it would be if the pawn could not be taken in passing.
Value Exits::with_en_passant(const Exit& exit, const Placement& squares, Value without) const {
  const Square from = squares[exit.mover];
  const Position stepped = Position::trusted(layout_.board_of(squares, layout_.last_man() + 1), side_)
                               .after({from, ahead(side_, from, 2), Move::Ordinary, Pawn});
  if (!stepped.setup().en_passant) return without;
  std::uint64_t index = 0;
  for (int man = layout_.pawns(); man <= layout_.last_man(); ++man) index = (index << 6) | squares[man];
  const Successors::Kind kind{~side_, layout_.material().without({side_, Pawn}), std::nullopt};
  // `without` counts only if there is another reply: it may stand for a stalemate that is none.
  Value worst = Value::win({});
  for (const Move reply : stepped.legal_moves()) {
    if (reply.kind == Move::EnPassant) {
      const Value capture = successors_.values(kind, stepped.after(reply).board()).values[index];
      worst = std::min(worst, value_of_move(reckoning_.metric, MoveEffect::PawnPush, capture));
    } else {
      worst = std::min(worst, without);
    }
  }
  return worst;
}

std::vector<Seed> Exits::survey(std::size_t slice, const Word* legal, Word* without_exit) const {
  std::vector<Seed> seeds;
  for_each_row(layout_, slice, [&](const Row& row) {
    if (legal[row.word] == 0) return;
    ValueRow best;
    Bitboard tried = 0;
    for (const Exit& exit : exits_) {
      const Bitboard positions = playable(exit, row) & legal[row.word];
      if (positions != 0) offer(exit, row, positions, best);
      tried |= positions;
    }
    if (tried != 0) tried &= ~best.squares_with(Value());
    without_exit[row.word] = legal[row.word] & ~tried;
    if (tried != 0) tried &= ~best.squares_with(Value::draw());
    while (tried != 0) {
      const Value value = best[first(tried)];
      seeds.push_back({best.squares_with(value), static_cast<std::uint32_t>(row.word), value});
      tried &= ~seeds.back().positions;
    }
  });
  return sorted_by_value(std::move(seeds));
}

}  // namespace endlore
