#include "induce/endgame/advice/proof/examples.hpp"

#include <map>

#include "induce/endgame/book/wins.hpp"
#include "solver/probe/prober.hpp"

namespace endlore {
namespace {

/// How many sampled games pass through each position with the defender to move.
using Visits = std::map<PositionKey, int>;

Visits visits_of(Policy& policy, Tablebase& tablebase, Oracle& oracle) {
  constexpr double games_per_depth = 60;
  const Material material = policy.book().domain().material();
  std::vector<double> rates;
  for (const std::uint64_t wins : wins_by_depth(tablebase, material, policy.book().winner()))
    rates.push_back(games_per_depth / static_cast<double>(wins + 1));
  Visits visits;
  std::map<PositionKey, std::optional<PositionKey>> sequels;
  const auto advised = [&](const Position& position) -> std::optional<PositionKey> {
    const std::optional<Plan> plan = policy.plan_for(position);
    if (!plan || policy.goal_reached(position, plan->moves.front()) == 0) return std::nullopt;
    return key_of(position.after(plan->moves.front()));
  };
  for (const Win& win : sample_of_wins(tablebase, material, policy.book().winner(), rates)) {
    for (std::optional<PositionKey> key = advised(win.position); key; key = sequels[*key]) {
      if (visits[*key]++ > 0) continue;
      const Position position = position_of(material, *key);
      const Move reply = rated_moves(oracle, position).front().move;
      if (!position.is_conversion(reply)) sequels[*key] = advised(position.after(reply));
    }
  }
  return visits;
}

/// The defender chooses the reply that leaves the highest goal to force, and leaves it furthest off.
Line line_below(Policy& policy, Oracle& oracle, const Position& start, GoalNumber goal) {
  Line line{.start = start};
  for (;;) {
    const Position defence = line.end();
    const auto resistance = [&](const RatedMove& reply) {
      if (defence.is_conversion(reply.move)) return std::pair<GoalNumber, int>(0, 0);
      const Plan plan = policy.plan_for(defence.after(reply.move)).value();
      return std::pair(plan.goal, plan.length);
    };
    line.moves.push_back(std::ranges::max(rated_moves(oracle, defence), {}, resistance).move);
    if (defence.is_conversion(line.moves.back())) return line;
    const Position attack = line.end();
    const Plan plan = policy.plan_for(attack).value();
    line.moves.push_back(plan.moves.front());
    if (policy.goal_reached(attack, line.moves.back()) < goal) return line;
  }
}

}  // namespace

Advice with_examples(Policy& policy, Tablebase& tablebase) {
  Prober prober(tablebase, Metric::Dtc, std::size_t{512} << 20);
  Judge judge(policy.book());
  Advice advice = policy.advice();
  std::vector<std::pair<int, std::optional<Position>>> commonest(advice.goals.size());
  const auto offer = [&](const Position& position, int merit) {
    const GoalNumber goal = judge.goal_of(position);
    if (goal > 0 && goal < no_goal && merit > commonest[goal - 1].first)
      commonest[goal - 1] = {merit, position};
  };
  for (const auto& [key, games] : visits_of(policy, tablebase, prober)) {
    const Position position = position_of(policy.book().domain().material(), key);
    offer(position, 1 + (position.in_check() ? games : 2 * games));
  }
  // A goal that no sampled game met has any of its positions.
  const auto lacks_example = [](const auto& one) { return !one.second; };
  for (std::size_t slice = 0;
       slice < policy.defences().slices() && std::ranges::any_of(commonest, lacks_example); ++slice) {
    policy.defences().for_each_in(slice, [&](std::uint32_t number, const Position& position) {
      const GoalNumber goal = policy.goal_at(number);
      if (goal > 0 && goal < no_goal && lacks_example(commonest[goal - 1])) offer(position, 1);
    });
  }
  for (std::size_t number = 0; number < commonest.size(); ++number) {
    if (const std::optional<Position>& position = commonest[number].second)
      advice.goals[number].example =
          line_below(policy, prober, *position, static_cast<GoalNumber>(number + 1));
  }
  return advice;
}

}  // namespace endlore
