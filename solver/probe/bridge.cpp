#include "solver/probe/bridge.hpp"

#include <algorithm>

#include "solver/chess/dead_position.hpp"

namespace endlore {
namespace {

/// Enough for each side to give up its rights, after a move that keeps them.
constexpr int plies_to_end_castling = 3;

bool has_mate_in_one(const Position& position) {
  return std::ranges::any_of(position.legal_moves(), [&](Move move) {
    return position.gives_check(move) && position.after(move).is_checkmate();
  });
}

std::optional<Estimate> value_within(const Position& position, int plies, Metric metric,
                                     const Lookup& lookup) {
  if (const std::optional<Value> found = lookup(position)) return Estimate{*found};
  if (position.is_checkmate()) return Estimate{Value::loss({0})};
  if (position.is_stalemate() || cannot_mate(position.board())) return Estimate{Value::draw()};
  if (has_mate_in_one(position)) return Estimate{Value::win({1})};
  if (plies == 0) return std::nullopt;
  Estimate best;
  bool knows_all = true;
  for (const Move move : position.legal_moves()) {
    const std::optional<Estimate> reached = value_within(position.after(move), plies - 1, metric, lookup);
    knows_all = knows_all && reached;
    best.is_exact = best.is_exact && reached && reached->is_exact;
    if (reached) best.value = std::max(best.value, rate(metric, position, move, reached->value).value);
  }
  return knows_all || best.value > Value::draw() ? std::optional(best) : std::nullopt;
}

}  // namespace

std::optional<Estimate> bridged_value(const Position& position, Metric metric, const Lookup& lookup) {
  const int men = count(position.board().occupied());
  const bool has_a_table_but_for_castling =
      position.setup().castling != 0 &&
      (men <= most_men_solved_unasked ||
       (men <= most_men_in_a_table && lookup(Position::trusted(position.board(), position.turn()))));
  return value_within(position, has_a_table_but_for_castling ? plies_to_end_castling : 0, metric, lookup);
}

std::vector<Material> endings_behind(const Position& position, int most_men) {
  const int men = count(position.board().occupied());
  if (men <= most_men) return {Material(position.board())};
  std::vector<Material> endings;
  if (men > most_men + 1 || has_mate_in_one(position)) return endings;
  for (const Move move : position.legal_moves()) {
    const Material left(position.after(move).board());
    if (position.is_capture(move) && std::ranges::count(endings, left) == 0) endings.push_back(left);
  }
  return endings;
}

}  // namespace endlore
