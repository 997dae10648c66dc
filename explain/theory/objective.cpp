#include "explain/theory/objective.hpp"

#include "explain/text/noted_line.hpp"

namespace endlore {

Objective Objective::with_colors_swapped() const {
  return {formation.with_colors_swapped(), seen_from_the_other_side(words)};
}

bool ObjectiveSearch::is_reached_by(const Position& position, Move move) {
  const Position after = position.after(move);
  const bool is_there = position.is_conversion(move) ||
                        (objective_ != nullptr && objective_->formation.matches(after, move.arrives));
  return is_there ? keeps_win(after) : after.is_checkmate();
}

bool ObjectiveSearch::can_force_by(const Position& position, Move move, int moves) {
  if (is_reached_by(position, move)) return true;
  const Position after = position.after(move);
  if (position.is_conversion(move) || (way_ != nullptr && !way_->matches(after, move.arrives))) return false;
  const MoveList replies = after.legal_moves();
  const auto ends_it = [&](Move reply) { return after.is_conversion(reply); };
  if ((moves == 1 && !std::ranges::all_of(replies, ends_it)) || !keeps_win(after)) return false;
  return std::ranges::all_of(
      replies, [&](Move reply) { return ends_it(reply) || can_force(after.after(reply), moves - 1); });
}

bool ObjectiveSearch::can_force(const Position& position, int moves) {
  Bounds& bounds = known_[key_of(position)];
  if (moves <= bounds.too_few || moves >= bounds.enough) return moves >= bounds.enough;
  if (--work_left_ < 0) return false;
  const Value value = oracle_.value(position);
  if (value.result() != Result::Win) return false;
  const bool converts_in_time = value.moves().count <= moves;
  if (converts_in_time ? way_ == nullptr : objective_ == nullptr) return converts_in_time;

  const MoveList legal = position.legal_moves();
  bool can = std::ranges::any_of(legal, [&](Move move) { return can_force_by(position, move, 1); });
  if (!can && moves > 1) {
    // The table's best moves are the likeliest to serve.
    std::vector<std::pair<Value, Move>> tries;
    for (const Move move : legal) {
      const Position after = position.after(move);
      if (!position.is_conversion(move) && (way_ == nullptr || way_->matches(after, move.arrives)))
        tries.emplace_back(oracle_.value(after), move);
    }
    std::ranges::stable_sort(tries, {}, &std::pair<Value, Move>::first);
    can = std::ranges::any_of(tries,
                              [&](const auto& one) { return can_force_by(position, one.second, moves); });
  }
  if (can) bounds.enough = std::min(bounds.enough, moves);
  if (!can && !is_cut_short()) bounds.too_few = std::max(bounds.too_few, moves);
  return can;
}

std::optional<int> ObjectiveSearch::moves_needed(const Position& position, int most) {
  for (int moves = 1; moves <= most && !is_cut_short(); ++moves) {
    if (can_force(position, moves)) return moves;
  }
  return std::nullopt;
}

}  // namespace endlore
