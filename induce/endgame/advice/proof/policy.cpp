#include "induce/endgame/advice/proof/policy.hpp"

namespace endlore {

Policy::Policy(EndingBook advice_book, const Progress& progress,
               const std::function<EndingBook(Material)>& later_advice)
    : Adviser(std::move(advice_book),
              [&](Material later) {
                return std::make_unique<Policy>(later_advice(later), progress, later_advice);
              }),
      layout_(book().domain().material()),
      attacks_(layout_, book().winner()),
      defences_(layout_, ~book().winner()),
      judges_([this] { return std::make_unique<Judge>(book()); }),
      goals_(defences_.size()),
      threats_(regimes().size()),
      aims_(attacks_.size()) {
  int passes = 1;
  for (const Regime& regime : regimes()) passes += regime.lookahead;
  const std::string task = "Following the advice in every position of " + book().domain().name();
  const std::function<void()> tick = [&, done = 0]() mutable {
    progress(task, done++ / static_cast<double>(passes));
  };
  tick();
  defences_.for_each([&](std::uint32_t number, const Position& position) {
    goals_[number] = judges_.local()->goal_of(position);
  });
  tick();
  for (std::size_t number = 0; number < regimes().size(); ++number)
    solve(regimes()[number], threats_[number], tick);
}

void Policy::solve(const Regime& regime, std::vector<Threats>& threats, const std::function<void()>& tick) {
  std::vector<GoalNumber> forced(attacks_.size(), no_goal);
  for (int length = 1; length <= regime.lookahead; ++length) {
    std::vector<GoalNumber> sought = regime.goals;
    std::erase_if(sought, [&](GoalNumber goal) { return lookahead_of(goal) < length; });
    attacks_.for_each([&](std::uint32_t number, const Position& position) {
      GoalNumber& lowest = forced[number];
      if (lowest == 0) return;
      for (const Move move : position.legal_moves())
        lowest = std::min(lowest, worth_of(position, move, regime, length == 1 ? nullptr : &threats.back()));
      const auto goal = std::ranges::lower_bound(sought, lowest);
      if (goal != sought.end() && *goal < aims_[number].goal)
        aims_[number] = {.goal = *goal, .length = static_cast<std::uint8_t>(length)};
    });
    if (length < regime.lookahead) {
      Threats& next = threats.emplace_back(goals_);
      defences_.for_each([&](std::uint32_t number, const Position& position) {
        if (next[number] != 0 && next[number] != holding_broken)
          next[number] = threat_in(position, forced, next[number]);
      });
    }
    tick();
  }
}

/// The lowest goal that the move reaches or, if `later` is given, that it leaves the defender unable to stop.
GoalNumber Policy::worth_of(const Position& position, Move move, const Regime& regime, const Threats* later) {
  const Position after = position.after(move);
  if (position.is_conversion(move)) return is_handed_over(after) ? 0 : no_goal;
  const std::uint32_t number = defences_.of(after);
  if (regimes().size() == 1) return later == nullptr ? goals_[number] : (*later)[number];
  Judge& judge = *judges_.local();
  const Step step{.before = position, .move = move, .after = after};
  const GoalNumber reached = judge.goal_reached(step, goals_[number]);
  const bool goes_on = later != nullptr && (*later)[number] < reached &&
                       (regime.terms == nullptr || judge.keeps_terms(*regime.terms, step));
  return goes_on ? (*later)[number] : reached;
}

GoalNumber Policy::threat_in(const Position& position, const std::vector<GoalNumber>& forced,
                             GoalNumber ceiling) {
  const MoveList replies = position.legal_moves();
  GoalNumber highest = replies.empty() ? ceiling : 0;
  for (const Move reply : replies) {
    const Position after = position.after(reply);
    if (!position.is_conversion(reply)) {
      highest = std::max(highest, forced[attacks_.of(after)]);
    } else if (!is_handed_over(after)) {
      highest = ceiling;
    }
    if (highest >= ceiling) return ceiling;
  }
  return highest;
}

GoalNumber Policy::goal_reached(const Position& position, Move move) {
  return worth_of(position, move, regimes().front(), nullptr);
}

std::optional<Plan> Policy::plan_for(const Position& position) {
  const auto [goal, length] = aims_[attacks_.of(position)];
  if (goal == no_goal) return std::nullopt;
  const std::size_t regime = regime_of(goal);
  const Threats* const later = length == 1 ? nullptr : &threats_[regime][length - 2];
  Plan plan{.goal = goal, .length = length};
  for (const Move move : position.legal_moves()) {
    if (worth_of(position, move, regimes()[regime], later) <= goal) plan.moves.push_back(move);
  }
  return plan;
}

}  // namespace endlore
