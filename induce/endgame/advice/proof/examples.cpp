#include "induce/endgame/advice/proof/examples.hpp"

#include <map>

#include "solver/probe/prober.hpp"

namespace endlore {
namespace {

/// How many sampled games pass through each position with the defender to move.
using Visits = std::map<PositionKey, int>;

Visits visits_of(const std::vector<AdvisedGame>& games) {
  Visits visits;
  for (const AdvisedGame& game : games) {
    for (const AdvisedGame::Turn& turn : game.turns) {
      if (turn.reply) ++visits[key_of(Position::trusted(turn.after().board(), turn.after().turn()))];
    }
  }
  return visits;
}

/// A goal may have positions that the advice never aims for, and from which it does not lead on.
bool leads_on(Policy& policy, const Position& position, GoalNumber goal) {
  return policy.covers_every_reply(position) && std::ranges::all_of(position.legal_moves(), [&](Move reply) {
           return position.is_conversion(reply) ||
                  policy.errand_in(position.after(reply)).value().goal <= goal;
         });
}

/// The defender chooses the reply that leaves the highest goal to force, and leaves it furthest off.
Line line_below(Policy& policy, Oracle& oracle, const Position& start, Rank rank) {
  Line line{.start = start};
  for (;;) {
    const Position defence = line.end();
    const auto resistance = [&](const RatedMove& reply) {
      if (defence.is_conversion(reply.move)) return std::pair<Rank, int>(0, 0);
      const Plan plan = policy.plan_for(defence.after(reply.move)).value();
      return std::pair(plan.rank, plan.length);
    };
    line.moves.push_back(std::ranges::max(rated_moves(oracle, defence), {}, resistance).move);
    if (defence.is_conversion(line.moves.back())) return line;
    const Position attack = line.end();
    const Plan plan = policy.plan_for(attack).value();
    line.moves.push_back(plan.moves.front());
    if (policy.rank_reached(attack, line.moves.back()) < rank) return line;
  }
}

}  // namespace

Advice with_examples(Policy& policy, Tablebase& tablebase, const std::vector<AdvisedGame>& sample) {
  tablebase.keep_much_decoded();
  Prober prober(tablebase, Metric::Dtc);
  Judge judge(policy.book());
  Advice advice = policy.advice();
  std::vector<std::pair<int, std::optional<Position>>> commonest(advice.goals.size());
  const auto offer = [&](const Position& position, int merit) {
    const GoalNumber goal = judge.goal_of(position);
    if (goal > 0 && goal < no_goal && merit > commonest[goal - 1].first && leads_on(policy, position, goal))
      commonest[goal - 1] = {merit, position};
  };
  for (const auto& [key, games] : visits_of(sample)) {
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
      advice.goals[number].example = line_below(policy, prober, *position, judge.rank_of(*position));
  }
  return advice;
}

}  // namespace endlore
