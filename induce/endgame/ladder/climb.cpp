#include "induce/endgame/ladder/climb.hpp"

#include <cmath>

#include "induce/endgame/ladder/traffic.hpp"
#include "solver/base/parallel.hpp"

namespace endlore {
namespace {

/// A ladder that is being built.
struct Draft {
  Ladder ladder;
  /// The positions of its goals, and those from which one can be forced.
  Region goals;
  Region reach;
  /// The wins that are covered, and in part those that nearly are.
  double promise = 0;
  /// The same, with less credit for what a costly last goal added.
  double merit = 0;
};

class Climber {
 public:
  Climber(const Terrain& terrain, const Survey& survey, const ClimbingOptions& options)
      : terrain_(terrain),
        survey_(survey),
        options_(options),
        wins_(terrain.wins()),
        next_seed_(options.seed << 32) {}

  /// A beam search, which ends with the first ladder that covers every win.
  Ladder best_ladder(const Progress& progress) {
    std::vector<Draft> beam{assessed({}, terrain_.mates())};
    while (!is_finished(beam.front())) {
      progress("Building the ladder",
               static_cast<double>(beam.front().ladder.covered) / static_cast<double>(wins_));
      std::vector<Draft> higher;
      for (Draft& draft : beam) {
        if (!is_finished(draft)) std::ranges::move(with_another_rung(draft), std::back_inserter(higher));
      }
      if (higher.empty()) break;
      beam = best_of(std::move(higher), options_.width);
    }
    progress("Building the ladder", 1);
    return beam.front().ladder;
  }

  /// Drops each goal that the others can do without, and swaps others for cheaper ones.
  void simplify(Ladder& ladder, const Progress& progress) {
    // Each trial checks all rungs above it, so a long ladder has only its top simplified.
    constexpr std::size_t most_rungs_simplified = 60;
    Region below = terrain_.mates();
    for (std::size_t height = 0; height < ladder.rungs.size(); ++height) {
      progress("Simplifying the ladder",
               static_cast<double>(height) / static_cast<double>(ladder.rungs.size()));
      if (ladder.rungs.size() - height <= most_rungs_simplified) simplify_rung(ladder, height, below);
      below = with(std::move(below), ladder.rungs[height]);
    }
    std::erase_if(ladder.rungs, [](const Rung& rung) { return rung.empty(); });
    progress("Simplifying the ladder", 1);
  }

 private:
  bool is_complete(const Draft& draft) const { return draft.ladder.covered == wins_; }
  bool is_finished(const Draft& draft) const {
    return is_complete(draft) || draft.ladder.goals() >= options_.most_goals;
  }

  Region with(Region positions, const Rung& rung) const {
    for (const rules::PureRule& goal : rung) survey_.add_cover(goal, positions);
    return positions;
  }

  std::vector<Draft> best_of(std::vector<Draft> drafts, std::size_t most) const {
    std::ranges::stable_sort(drafts, {}, [&](const Draft& draft) {
      return is_complete(draft) ? std::pair(0, draft.ladder.price()) : std::pair(1, -draft.merit);
    });
    drafts.erase(std::ranges::unique(drafts, {}, &Draft::goals).begin(), drafts.end());
    drafts.resize(std::min(drafts.size(), most));
    return drafts;
  }

  Draft assessed(Ladder ladder, Region goals) {
    Horizon& horizon = horizons_.local();
    // A thread that waits within the look-ahead must not start on another with the same regions.
    tbb::this_task_arena::isolate([&] { terrain_.look_ahead(goals, options_.lookahead + 1, horizon); });
    const Region& reach = horizon.attack[options_.lookahead];
    ladder.covered = terrain_.size_of(reach);
    const auto promise = static_cast<double>(ladder.covered + terrain_.size_of(horizon.attack.back()));
    return {.ladder = std::move(ladder), .goals = std::move(goals), .reach = reach, .promise = promise};
  }

  /// Goals from which one of those below can be forced. Each aims at another part of the traffic from beyond
  /// `reach`, which by default is that of the goals below.
  std::vector<rules::PureRule> candidates(const Region& below, const Region* reach, double thrift) {
    const int lookahead = options_.lookahead;
    terrain_.look_ahead(below, 2 * lookahead, horizon_);
    const rules::BitColumn unsafe = survey_.examples_outside(horizon_.defence[lookahead]);
    const Traffic traffic(terrain_, survey_, horizon_,
                          reach == nullptr ? horizon_.attack[lookahead] : *reach);
    std::vector<std::optional<rules::PureRule>> found(options_.candidates);
    in_parallel(std::size_t{0}, found.size(), [&](std::size_t number) {
      std::mt19937_64 random(next_seed_ + number);
      const auto from = [&](int low, int high) {
        return low + static_cast<int>(random() % (high - low + 1));
      };
      const int margin = from(1, lookahead);
      const int lowest = from(1, lookahead);
      const int highest = from(lowest, lookahead);
      const std::vector<std::uint32_t> wanted = traffic.sample(margin, {lowest, highest}, random);
      found[number] =
          rules::learn_pure_rule(survey_.matrix(), {.prices = survey_.prices(),
                                                    .wanted = wanted,
                                                    .forbidden = unsafe,
                                                    .thrift = thrift * std::exp2(from(-2, 2) / 2.0),
                                                    .rounds = options_.rounds,
                                                    .seed = random()});
    });
    next_seed_ += found.size();
    std::vector<rules::PureRule> goals;
    for (const std::optional<rules::PureRule>& goal : found) {
      if (goal) goals.push_back(*goal);
    }
    return goals;
  }

  /// The drafts with one more goal on the top rung, which stands on `below`.
  std::vector<Draft> with_another_goal(const Draft& draft, const Region& below) {
    const std::vector<rules::PureRule> goals = candidates(below, &draft.reach, options_.thrift);
    std::vector<Draft> longer(goals.size());
    in_parallel(std::size_t{0}, goals.size(), [&](std::size_t number) {
      Ladder ladder = draft.ladder;
      ladder.rungs.back().push_back(goals[number]);
      Draft& next = longer[number] = assessed(std::move(ladder), with(draft.goals, {goals[number]}));
      next.merit = draft.promise +
                   ((next.promise - draft.promise) * std::exp(-options_.thrift * goals[number].price / 4));
    });
    return longer;
  }

  std::vector<Draft> with_another_rung(Draft draft) {
    draft.ladder.rungs.emplace_back();
    std::vector<Draft> higher = best_of(with_another_goal(draft, draft.goals), options_.width);
    for (Draft& next : higher) {
      while (next.ladder.rungs.back().size() < options_.goals_to_a_rung && !is_finished(next)) {
        std::vector<Draft> wider = best_of(with_another_goal(next, draft.goals), 1);
        if (wider.empty()) break;
        next = std::move(wider.front());
      }
    }
    return higher;
  }

  /// Whether each of these rungs in turn still leads to a lower one, and the last covers enough.
  bool can_stand_on(Region below, std::span<const Rung> rungs, std::uint64_t covered) {
    for (const Rung& rung : rungs) {
      terrain_.look_ahead(below, options_.lookahead, horizon_);
      below = with(std::move(below), rung);
      if (!is_within(below, horizon_.defence.back())) return false;
    }
    terrain_.look_ahead(below, options_.lookahead, horizon_);
    return terrain_.size_of(horizon_.attack.back()) >= covered;
  }

  void simplify_rung(Ladder& ladder, std::size_t height, const Region& below) {
    Rung& rung = ladder.rungs[height];
    const auto try_instead = [&](Rung simpler) {
      if (can_stand_on(with(below, simpler), std::span(ladder.rungs).subspan(height + 1), ladder.covered))
        rung = std::move(simpler);
    };
    for (std::size_t number = rung.size(); number-- > 0;) {
      Rung shorter = rung;
      shorter.erase(shorter.begin() + static_cast<std::ptrdiff_t>(number));
      try_instead(std::move(shorter));
    }
    if (rung.empty() || options_.width == 1) return;
    for (const rules::PureRule& other : candidates(below, nullptr, 1.5 * options_.thrift)) {
      for (std::size_t number = 0; number < rung.size(); ++number) {
        if (other.price >= rung[number].price) continue;
        Rung cheaper = rung;
        cheaper[number] = other;
        try_instead(std::move(cheaper));
      }
    }
  }

  const Terrain& terrain_;
  const Survey& survey_;
  const ClimbingOptions& options_;
  std::uint64_t wins_;
  std::uint64_t next_seed_;
  Horizon horizon_;
  tbb::enumerable_thread_specific<Horizon> horizons_;
};

}  // namespace

std::size_t Ladder::goals() const {
  std::size_t sum = 0;
  for (const Rung& rung : rungs) sum += rung.size();
  return sum;
}

double Ladder::price() const {
  double sum = 0;
  for (const Rung& rung : rungs) {
    for (const rules::PureRule& goal : rung) sum += goal.price;
  }
  return sum;
}

Ladder climb(const Terrain& terrain, const Survey& survey, const ClimbingOptions& options,
             const Progress& progress) {
  Climber climber(terrain, survey, options);
  Ladder ladder = climber.best_ladder(progress);
  climber.simplify(ladder, progress);
  return ladder;
}

}  // namespace endlore
