#include "induce/endgame/advice/model/judge.hpp"

namespace endlore {

Judge::Judge(const EndingBook& book)
    : book_(book),
      advice_(*book.advice()),
      ranks_(advice_),
      evaluation_(advice_.rules,
                  [this](std::size_t feature) { return book_.attribute(feature).value(*position_); }) {
  for_each_body(advice_, [&](rules::Body& body) { book.put_quick_tests_first(body); });
  for (std::size_t number = 0; number < advice_.goals.size(); ++number) {
    if (!advice_.goals[number].moves.empty()) constrained_.push_back(static_cast<GoalNumber>(number + 1));
  }
}

void Judge::look_at(const Position& position) {
  position_ = &position;
  evaluation_.reset();
}

Rank Judge::rank_in(GoalNumber number) {
  const Goal& goal = advice_.goals[number - 1];
  if ((goal.diagram && !goal.diagram->fits(position_->board())) || !evaluation_.holds(goal.better.body) ||
      (goal.holding && !evaluation_.holds(*goal.holding)))
    return no_goal;
  return ranks_.of(number, [&](std::size_t feature) { return evaluation_.value(feature); });
}

Rank Judge::rank_of(const Position& after) {
  if (advice_.is_ended_by(after)) return 0;
  look_at(after);
  if (advice_.holding && !evaluation_.holds(*advice_.holding)) return holding_broken;
  Rank rank = no_goal;
  for (std::size_t number = 0; number < advice_.goals.size() && rank == no_goal; ++number) {
    if (advice_.goals[number].moves.empty()) rank = rank_in(static_cast<GoalNumber>(number + 1));
  }
  return rank;
}

Rank Judge::lowered(const Step& step, Rank ceiling) {
  for (const GoalNumber number : constrained_) {
    if (ranks_.best_of(number) < ceiling && keeps_terms(advice_.goals[number - 1], step))
      ceiling = std::min(ceiling, rank_in(number));
  }
  return ceiling;
}

bool Judge::keeps_terms(const Goal& goal, const Step& step) {
  if (!allows(goal.moves, step)) return false;
  look_at(step.after);
  return !goal.holding || evaluation_.holds(*goal.holding);
}

bool Judge::allows(const MoveConstraints& constraints, const Step& step) const {
  if (!constraints.men.empty() && std::ranges::count(constraints.men, step.move.arrives) == 0) return false;
  return std::ranges::all_of(constraints.changes, [&](MoveConstraints::Change change) {
    const Attribute& attribute = book_.attribute(change.feature);
    const int rise = attribute.value(step.after) - attribute.value(step.before);
    return std::array{(rise < 0), (rise > 0), rise <= 0, rise >= 0}[change.kind];
  });
}

}  // namespace endlore
