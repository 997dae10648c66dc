#include "induce/derive/first_steps.hpp"

#include "solver/base/interruption.hpp"

namespace endlore {

int FirstSteps::count_at(const Coordinates& point) const {
  int count = 0;
  for (const Gauge& gauge : game_.recipe.count) count += gauge.at(point);
  return count;
}

bool FirstSteps::has(const Coordinates& point) {
  stop_if_interrupted();
  if (game_.goal[turn_at(point)].has(point)) return true;
  return turn_at(point) == White ? way_from(point, count_at(point), game_.recipe.within).has_value()
                                 : black_is_caught(point, count_at(point), game_.recipe.within);
}

bool FirstSteps::is_nearer(const Coordinates& point, int bound) {
  if (game_.goal[Black].has(point)) return true;
  if (count_at(point) >= bound) return false;
  return hypothesis_ != nullptr ? game_.field[Black].has(point) && hypothesis_->holds_at(point)
                                : black_is_caught(point, count_at(point), game_.recipe.within);
}

std::optional<FirstSteps::Way> FirstSteps::way_from(const Coordinates& point, int bound, int left) {
  if (!game_.field[White].has(point)) return std::nullopt;
  for (int moves = 1; moves <= left; ++moves) {
    for (const SymbolicRules::Step& step : game_.white_steps) {
      const Coordinates next = step.shift.applied_to(point);
      if (!game_.rules.is_legal(step, point, next)) continue;
      if (moves == 1 ? is_nearer(next, bound)
                     : count_at(next) <= bound && black_is_caught(next, bound, moves - 1))
        return Way{&step, moves};
    }
  }
  return std::nullopt;
}

bool FirstSteps::black_is_caught(const Coordinates& point, int bound, int left) {
  if (!game_.field[Black].has(point)) return false;
  std::string key(point.begin(), point.begin() + BlackToMove);
  key.push_back(static_cast<char>((bound * game_.recipe.within) + left));
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  if (known_.size() > most_substitutions) throw Overgrowth();
  bool has_move = false;
  const auto escapes = [&](const SymbolicRules::Step& step) {
    const Coordinates next = step.shift.applied_to(point);
    if (!game_.rules.is_legal(step, point, next)) return false;
    has_move = true;
    return !game_.goal[White].has(next) && !way_from(next, bound, left);
  };
  const bool is_caught = !game_.rules.captures().has(point) &&
                         std::ranges::none_of(game_.rules.black_steps(), escapes) && has_move;
  return known_[key] = is_caught;
}

}  // namespace endlore
