#include "induce/endgame/advice/model/ranks.hpp"

#include <fmt/core.h>

#include "solver/base/error.hpp"

namespace endlore {

Ranks::Ranks(const Advice& advice) {
  for (const Goal& goal : advice.goals) {
    const auto number = static_cast<GoalNumber>(scales_.size());
    std::vector<Scale>& scales = scales_.emplace_back();
    double size = 1;
    for (const auto [feature, is_raised] : goal.measure) {
      const rules::Feature& values = advice.rules.features[feature];
      scales.push_back({feature, is_raised ? values.high : values.low, values.size(), is_raised ? -1 : 1});
      size *= values.size();
    }
    if (firsts_.back() + size > most_ranks)
      throw InputError(
          fmt::format("by goal {} its measures tell more than {} sets of values apart, which is the limit",
                      number, most_ranks));
    goals_.insert(goals_.end(), static_cast<std::size_t>(size), number);
    firsts_.push_back(static_cast<Rank>(goals_.size()));
  }
}

std::vector<int> Ranks::values_of(Rank rank) const {
  const std::vector<Scale>& scales = scales_[goal_of(rank)];
  std::vector<int> values(scales.size());
  int place = rank - best_of(goal_of(rank));
  for (std::size_t number = scales.size(); number-- > 0; place /= scales[number].size)
    values[number] = scales[number].best + (scales[number].worsening * (place % scales[number].size));
  return values;
}

}  // namespace endlore
