#include "induce/endgame/advice/model/judge.hpp"

namespace endlore {

Judge::Judge(const EndingBook& book)
    : book_(book), advice_(*book.advice()), evaluation_(advice_.rules, [this](std::size_t feature) {
        return book_.attribute(feature).value(*position_);
      }) {
  for_each_body(advice_, [&](rules::Body& body) { book.put_quick_tests_first(body); });
  for (std::size_t number = 0; number < advice_.goals.size(); ++number) {
    if (!advice_.goals[number].moves.empty()) constrained_.push_back(static_cast<GoalNumber>(number + 1));
  }
}

void Judge::look_at(const Position& position) {
  position_ = &position;
  evaluation_.reset();
}

GoalNumber Judge::goal_of(const Position& after) {
  if (after.is_checkmate()) return 0;
  look_at(after);
  if (advice_.holding && !evaluation_.holds(*advice_.holding)) return holding_broken;
  for (std::size_t number = 0; number < advice_.goals.size(); ++number) {
    const Goal& goal = advice_.goals[number];
    if (goal.moves.empty() && evaluation_.holds(goal.better.body) &&
        (!goal.holding || evaluation_.holds(*goal.holding)))
      return static_cast<GoalNumber>(number + 1);
  }
  return no_goal;
}

GoalNumber Judge::lowered(const Step& step, GoalNumber ceiling) {
  for (const GoalNumber number : constrained_) {
    const Goal& goal = advice_.goals[number - 1];
    if (number < ceiling && keeps_terms(goal, step) && evaluation_.holds(goal.better.body)) return number;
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
