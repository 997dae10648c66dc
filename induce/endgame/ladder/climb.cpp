#include "induce/endgame/ladder/climb.hpp"

#include <fmt/core.h>

#include <cmath>

#include "induce/endgame/ladder/traffic.hpp"

namespace endlore {
namespace {

/// A ladder that is being built, with the positions of all its goals.
struct Rung {
  Ladder ladder;
  Region goals;
  /// The wins that are covered, and in part those that nearly are.
  double promise = 0;
  /// The same, with less credit for what a costly last goal added.
  double merit = 0;
};

class Climber {
 public:
  Climber(const Terrain& terrain, const Survey& survey, const ClimbingOptions& options)
      : terrain_(terrain), survey_(survey), options_(options), wins_(terrain.wins()) {}

  /// A beam search, which ends with the first ladders that cover every win.
  Ladder best_ladder(const Progress& progress) {
    std::vector<Rung> beam{assessed({}, terrain_.mates())};
    for (std::size_t height = 0; height < options_.most_goals && !is_complete(beam.front()); ++height) {
      progress("Building the ladder", static_cast<double>(beam.front().ladder.covered) / static_cast<double>(wins_));
      std::vector<Rung> higher;
      for (const Rung& rung : beam) std::ranges::move(above(rung), std::back_inserter(higher));
      if (higher.empty()) break;
      std::ranges::stable_sort(higher, {}, [&](const Rung& rung) {
        return is_complete(rung) ? std::pair(0, rung.ladder.price()) : std::pair(1, -rung.merit);
      });
      higher.erase(std::ranges::unique(higher, {}, &Rung::goals).begin(), higher.end());
      higher.resize(std::min(higher.size(), options_.width));
      beam = std::move(higher);
      if (getenv("V")) fmt::print(stderr, "{} cover {:.4f} price {:.1f}\n", height + 1, double(beam[0].ladder.covered) / double(wins_), beam[0].ladder.goals.back().price);
    }
    progress("Building the ladder", 1);
    return beam.front().ladder;
  }

  /// Drops each goal that the others can do without, and swaps others for cheaper ones.
  void simplify(Ladder& ladder, const Progress& progress) {
    // Each trial checks the ladder above it, so a long ladder has only its top simplified.
    constexpr std::size_t most_goals_simplified = 60;
    const std::size_t first = ladder.goals.size() - std::min(ladder.goals.size(), most_goals_simplified);
    Region below = terrain_.mates();
    for (std::size_t number = 0; number < ladder.goals.size();) {
      progress("Simplifying the ladder", static_cast<double>(number) / static_cast<double>(ladder.goals.size()));
      const std::span<const rules::PureRule> rest = std::span(ladder.goals).subspan(number + 1);
      if (number >= first && can_stand_on(below, rest, ladder.covered)) {
        ladder.goals.erase(ladder.goals.begin() + static_cast<std::ptrdiff_t>(number));
        continue;
      }
      for (std::size_t round = 0; number >= first && round + 1 < options_.width; ++round) {
        for (const rules::PureRule& other : candidates(below, 1.5 * options_.thrift)) {
          Region goals = below;
          survey_.add_cover(other, goals);
          if (other.price < ladder.goals[number].price && can_stand_on(goals, rest, ladder.covered))
            ladder.goals[number] = other;
        }
      }
      survey_.add_cover(ladder.goals[number++], below);
    }
    progress("Simplifying the ladder", 1);
  }

 private:
  bool is_complete(const Rung& rung) const { return rung.ladder.covered == wins_; }

  /// Whether each of these goals in turn still leads to a lower one, and the last covers enough.
  bool can_stand_on(Region below, std::span<const rules::PureRule> goals, std::uint64_t covered) {
    for (const rules::PureRule& goal : goals) {
      terrain_.look_ahead(below, options_.lookahead, horizon_);
      survey_.add_cover(goal, below);
      if (!is_within(below, horizon_.defence.back())) return false;
    }
    terrain_.look_ahead(below, options_.lookahead, horizon_);
    return terrain_.size_of(horizon_.attack.back()) >= covered;
  }

  Rung assessed(Ladder ladder, Region goals) {
    Horizon& horizon = horizons_.local();
    // A thread that waits within the look-ahead must not start on another with the same regions.
    tbb::this_task_arena::isolate([&] { terrain_.look_ahead(goals, options_.lookahead + 1, horizon); });
    ladder.covered = terrain_.size_of(horizon.attack[options_.lookahead]);
    const auto promise = static_cast<double>(ladder.covered + terrain_.size_of(horizon.attack.back()));
    return {.ladder = std::move(ladder), .goals = std::move(goals), .promise = promise};
  }

  /// Goals from which one of those below can be forced. Each aims at another part of the traffic.
  std::vector<rules::PureRule> candidates(const Region& below, double thrift) {
    const int lookahead = options_.lookahead;
    terrain_.look_ahead(below, 2 * lookahead, horizon_);
    const rules::BitColumn unsafe = survey_.examples_outside(horizon_.defence[lookahead]);
    const Traffic traffic(terrain_, survey_, horizon_, lookahead);
    std::vector<std::optional<rules::PureRule>> found(options_.candidates);
    tbb::parallel_for(std::size_t{0}, found.size(), [&](std::size_t number) {
      std::mt19937_64 random(seeds_used_ + number);
      const auto from = [&](int low, int high) { return low + static_cast<int>(random() % (high - low + 1)); };
      const int margin = from(1, lookahead);
      const int lowest = from(1, lookahead);
      const int highest = from(lowest, lookahead);
      const std::vector<std::uint32_t> wanted = traffic.sample(margin, {lowest, highest}, random);
      found[number] = rules::learn_pure_rule(survey_.columns(), {.wanted = wanted,
                                                                 .forbidden = unsafe,
                                                                 .thrift = thrift * std::exp2(from(-2, 2) / 2.0),
                                                                 .rounds = options_.rounds,
                                                                 .seed = random()});
    });
    seeds_used_ += found.size();
    std::vector<rules::PureRule> goals;
    for (const std::optional<rules::PureRule>& goal : found) {
      if (goal) goals.push_back(*goal);
    }
    return goals;
  }

  /// The ladders that are one goal higher.
  std::vector<Rung> above(const Rung& rung) {
    const std::vector<rules::PureRule> goals = candidates(rung.goals, options_.thrift);
    std::vector<Rung> higher(goals.size());
    tbb::parallel_for(std::size_t{0}, goals.size(), [&](std::size_t number) {
      Ladder ladder = rung.ladder;
      ladder.goals.push_back(goals[number]);
      Region positions = rung.goals;
      survey_.add_cover(goals[number], positions);
      Rung& next = higher[number] = assessed(std::move(ladder), std::move(positions));
      next.merit = rung.promise + ((next.promise - rung.promise) * std::exp(-options_.thrift * goals[number].price / 4));
    });
    return higher;
  }

  const Terrain& terrain_;
  const Survey& survey_;
  const ClimbingOptions& options_;
  std::uint64_t wins_;
  std::uint64_t seeds_used_ = 0;
  Horizon horizon_;
  tbb::enumerable_thread_specific<Horizon> horizons_;
};

}  // namespace

double Ladder::price() const {
  double sum = 0;
  for (const rules::PureRule& goal : goals) sum += goal.price;
  return sum;
}

Ladder climb(const Terrain& terrain, const Survey& survey, const ClimbingOptions& options, const Progress& progress) {
  Climber climber(terrain, survey, options);
  Ladder ladder = climber.best_ladder(progress);
  climber.simplify(ladder, progress);
  return ladder;
}

}  // namespace endlore
