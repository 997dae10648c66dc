#include "induce/endgame/advice/model/adviser.hpp"

namespace endlore {

Adviser::Adviser(EndingBook book, AdviserPool& pool)
    : book_(std::move(book)), ranks_(advice()), handover_(advice(), pool) {
  regimes_.push_back({.goals = {0}, .lookahead = advice().lookahead});
  GoalNumber number = 0;
  for (const Goal& goal : advice().goals) {
    Regime& regime = goal.has_own_terms() ? regimes_.emplace_back(Regime{.terms = &goal}) : regimes_.front();
    regime.goals.push_back(++number);
    regime.lookahead = std::max(regime.lookahead, goal.lookahead);
  }
}

std::size_t Adviser::regime_of(GoalNumber goal) const {
  std::size_t number = 0;
  while (!std::ranges::binary_search(regimes_[number].goals, goal)) ++number;
  return number;
}

std::vector<GoalNumber> Adviser::sought_in(const Regime& regime, int length) const {
  std::vector<GoalNumber> sought = regime.goals;
  std::erase_if(sought, [&](GoalNumber goal) {
    return (goal == 0 ? advice().lookahead : advice().goals[goal - 1].lookahead) < length;
  });
  return sought;
}

Rank Adviser::credit_for(Rank rank, const std::vector<GoalNumber>& sought) const {
  const auto goal = std::ranges::lower_bound(sought, ranks_.goal_of(rank));
  return goal == sought.end() ? no_goal : std::max(rank, ranks_.best_of(*goal));
}

bool Adviser::covers_every_reply(const Position& position) {
  const MoveList replies = position.legal_moves();
  const auto converts_in_vain = [&](Move reply) {
    return !position.is_conversion(reply) || handover_.accepts(position.after(reply));
  };
  const auto is_answered = [&](Move reply) {
    if (position.is_conversion(reply)) return true;
    const Position after = position.after(reply);
    return covers(after) || (advice().is_defence && after.is_stalemate());
  };
  return !replies.empty() && std::ranges::all_of(replies, converts_in_vain) &&
         std::ranges::all_of(replies, is_answered);
}

}  // namespace endlore
