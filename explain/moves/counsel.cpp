#include "explain/moves/counsel.hpp"

namespace endlore {
namespace {

/// Ends a look-ahead after a fixed amount of work, so that an explanation is quick and always the same.
Interrupt after_work(int checks) {
  return [checks]() mutable { return --checks < 0; };
}

/// Advice knows nothing of the count of moves, or of what has stood before.
bool is_lawful(const Case& one, const Line& line) {
  if (one.game.plies_left() >= fifty_move_limit.count && one.game.stood_twice().empty()) return true;
  Game game = one.game;
  return std::ranges::all_of(line.moves, [&](Move move) {
    const bool keeps = game.position().turn() != one.mover() ||
                       ruling_on(one.referee, game, one.wanted_metric).rating(move).outcome == Result::Win;
    game.play(move);
    return keeps;
  });
}

}  // namespace

bool Counsel::gains_on(const Plan& plan, Move move) const {
  const Position& position = one_.position();
  if (plan.goal == 0 || search_->advice().goals[plan.goal - 1].measure.empty() || position.in_check() ||
      position.is_conversion(move))
    return false;
  Judge judge(search_->book());
  const Rank after = judge.rank_of(turned(position.after(move)));
  return after <= search_->ranks().worst_of(plan.goal) && after < judge.rank_of(turned(position.passed()));
}

std::optional<Aim> Counsel::aim(std::optional<Move> first) {
  const Position start = turned(one_.position());
  const int work = count(start.board().occupied()) > 4 ? 60 : 30;
  const auto [plan, is_finished] =
      search_->try_by(start, first ? std::optional(turned(*first)) : std::nullopt, {after_work(work)});
  if (!plan) return std::nullopt;
  const auto defence = [&](const Position& position) {
    return turned(ranked(one_.referee, Game(turned(position)).waiving_fifty_moves(), Metric::Dtc).best());
  };
  Line line{.start = one_.position()};
  for (const Move step : search_->line_for(start, *plan, defence)) line.moves.push_back(turned(step));
  const bool is_defence = search_->advice().is_defence;
  if (!is_defence && !is_lawful(one_, line)) return std::nullopt;
  return Aim{.plan = *plan,
             .shown = {.line = line,
                       .claim = is_defence ? ShownLine::Holding : ShownLine::Forcing,
                       .goal = plan->goal},
             .goal = goal_in_words(search_->book(), plan->goal, plan->rank, turned(line.end()), is_swapped_),
             .title = goal_title(search_->book(), plan->goal, is_swapped_),
             .stage = stage_of_plan(search_->book(), *plan, is_swapped_),
             .is_lowest = is_finished};
}

}  // namespace endlore
