#include "solver/probe/lichess_answer.hpp"

#include <tuple>

#include "solver/chess/dead_position.hpp"

namespace endlore {
namespace {

int sign_of(Value value) { return static_cast<int>(value.result()) - 1; }

LichessFacts::Category opposite_of(LichessFacts::Category category) {
  using enum LichessFacts::Category;
  return std::array{Win, Unknown, MaybeWin, CursedWin, Draw, BlessedLoss, MaybeLoss, Loss}[category];
}

/// `clock_before` is the count of the fifty-move rule before the move that led here.
LichessFacts facts_of(const Position& position, int clock_before, const Lookups& lookups) {
  using enum LichessFacts::Category;
  const bool can_move = position.has_legal_move();
  LichessFacts facts{.is_checkmate = !can_move && position.in_check(),
                     .is_stalemate = !can_move && !position.in_check(),
                     .lacks_material = cannot_mate(position.board())};
  std::optional<int> sign;
  std::optional<int> plies_to_restart;
  for (const Metric metric : metrics) {
    const Lookup& lookup = lookups.at(static_cast<std::size_t>(metric));
    if (!lookup) continue;
    // A draw in one metric is a draw in all.
    const std::optional<Estimate> found =
        sign == 0 ? Estimate{Value::draw()} : bridged_value(position, metric, lookup);
    if (!found) continue;
    const Value value = found->value;
    sign = sign_of(value);
    const int plies = *sign * value.plies().count;
    if (metric == Metric::Dtz) plies_to_restart = plies;
    if (!found->is_exact) continue;
    if (metric == Metric::Dtz) facts.dtz = facts.is_checkmate ? -1 : plies;
    if (metric == Metric::Dtm && !facts.is_checkmate) facts.dtm = plies;
    // Clients take 0 for a draw.
    if (metric == Metric::Dtc) facts.dtc = *sign * std::max(1, value.moves().count);
  }
  const bool was_in_time = clock_before < fifty_move_limit.count;
  if (facts.is_stalemate || facts.lacks_material || sign == 0) {
    facts.category = Draw;
  } else if (facts.is_checkmate) {
    facts.category = was_in_time ? Loss : BlessedLoss;
  } else if (const bool is_in_time =
                 plies_to_restart && was_in_time &&
                 std::abs(*plies_to_restart) + position.setup().halfmove_clock <= fifty_move_limit.count;
             is_in_time || facts.dtz) {
    facts.category = sign > 0 ? (is_in_time ? Win : CursedWin) : (is_in_time ? Loss : BlessedLoss);
  } else if (sign) {
    facts.category = *sign > 0 ? MaybeWin : MaybeLoss;
  }
  return facts;
}

/// The lowest is the best.
auto rank_of(const Position& position, Move move, const LichessFacts& after) {
  // Only a loser puts off captures and pawn moves.
  const bool is_losing = after.category > LichessFacts::Draw;
  const int taken = move.kind == Move::EnPassant ? Pawn
                    : position.is_capture(move)  ? position.board().at(move.to).role
                                                 : -1;
  return std::tuple(after.category, !after.is_checkmate, !after.is_stalemate, !after.lacks_material,
                    -after.dtm.value_or(0), position.is_conversion(move) == is_losing, -after.dtc.value_or(0),
                    position.is_zeroing(move) == is_losing, -after.dtz.value_or(0), -taken,
                    move.kind == Move::Promotion ? -move.arrives : 0, move.from, move.to);
}

}  // namespace

LichessAnswer lichess_answer(const Position& position, const Lookups& lookups) {
  const int clock = position.setup().halfmove_clock;
  LichessAnswer answer{.facts = facts_of(position, clock - 1, lookups)};
  for (const Move move : position.legal_moves())
    answer.moves.emplace_back(move, facts_of(position.after(move), clock, lookups));
  std::ranges::sort(answer.moves, {},
                    [&](const auto& one) { return rank_of(position, one.first, one.second); });
  if (answer.moves.empty()) return answer;
  const LichessFacts::Category by_moves = opposite_of(answer.moves.front().second.category);
  if (by_moves != LichessFacts::Unknown) answer.facts.category = by_moves;
  return answer;
}

}  // namespace endlore
