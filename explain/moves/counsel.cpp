#include "explain/moves/counsel.hpp"

#include "explain/books/advice_outline.hpp"

namespace endlore {
namespace {

/// Ends a look-ahead after a fixed amount of work, so that an explanation is quick and always the same.
Interrupt after_work(int checks) {
  return [checks]() mutable { return --checks < 0; };
}

}  // namespace

std::optional<Aim> Counsel::aim(std::optional<Move> first) {
  const Position start = turned(one_.position);
  const int work = count(start.board().occupied()) > 4 ? 600 : 30;
  const auto [plan, is_finished] =
      search_.try_by(start, first ? std::optional(turned(*first)) : std::nullopt, {after_work(work)});
  if (!plan) return std::nullopt;
  const auto defence = [&](const Position& position) {
    return turned(clearest_best_move(turned(position), rated_moves(one_.oracle, turned(position))));
  };
  Line line{.start = one_.position};
  for (const Move step : search_.line_for(start, *plan, defence)) line.moves.push_back(turned(step));

  return Aim{.plan = *plan,
             .shown = {.line = line, .claim = ShownLine::Forcing, .goal = plan->goal},
             .goal = goal_title(search_.book(), plan->goal, is_swapped_),
             .is_lowest = is_finished};
}

}  // namespace endlore
