#include "induce/endgame/ladder/builder.hpp"

#include <cmath>

#include "solver/base/chance.hpp"

namespace endlore {
namespace {

/// What a ladder's faults are worth, in the price of one test.
constexpr double cost_of_a_move = 0.1;
constexpr double cost_of_falling_short = 40;
/// As a share of the ladder's price.
constexpr double cost_of_a_move_too_many = 0.03;
constexpr double cost_of_overrunning = 0.15;
constexpr int most_moves = fifty_move_limit.count / 2;

}  // namespace

Builder::Builder(const Survey& survey, const MoveGraph* graph, const ClimbingOptions& options, Style style)
    : terrain_(survey.terrain()),
      graph_(graph),
      options_(options),
      style_(style),
      random_(style.seed),
      footing_(survey, options.lookahead) {}

std::optional<Ladder> Builder::build(const Ladder& sound, const Ladder& upper, const Progress& progress) {
  footing_.add(goals_of(footing_.survey(), ladder_ = sound));
  const auto report = [&] {
    const double share =
        static_cast<double>(terrain_.size_of(footing_.reach())) / static_cast<double>(terrain_.wins());
    progress("Building the ladder", std::min(0.99, share));
  };
  if (!style_.laggards.empty() && !add_short_cut()) return std::nullopt;
  for (const Rung& rung : upper) {
    if (is_done()) break;
    if (prop_up(rung, report))
      put(rung);
    else
      style_.allowance += rung.price;
    if (style_.allowance < 0) return std::nullopt;
  }
  while (!is_done() && style_.allowance > 0) {
    report();
    if (!add_rung_for(terrain_.won() - footing_.reach(), style_.looks_far)) break;
  }
  while (ladder_.size() > options_.most_goals || conditions_of(ladder_) > options_.most_conditions)
    ladder_.pop_back();
  return style_.allowance < 0 ? std::nullopt : std::optional(ladder_);
}

bool Builder::is_done() const {
  return ladder_.size() >= options_.most_goals || conditions_of(ladder_) >= options_.most_conditions ||
         is_within(terrain_.won(), footing_.reach()) ||
         static_cast<double>(terrain_.size_of(footing_.reach())) >=
             options_.enough * static_cast<double>(terrain_.wins());
}

/// False if the rung is not to be used.
bool Builder::prop_up(const Rung& rung, const std::function<void()>& report) {
  if (is_within(*rung.cover, footing_.goals())) return false;
  Footing::Trial trial = footing_.trial_of(rung, Footing::Whole);
  if (is_empty(trial.stuck)) return true;
  if (!is_within(trial.stuck, terrain_.lost()) ||
      (rung.measure.empty() && share_from(random_) < style_.impatience))
    return false;
  for (Rung propped = rung; !is_empty(trial.stuck);) {
    propped.suspects = std::make_shared<const Region>(trial.stuck);
    report();
    // A rung costs more than this.
    if (style_.allowance < 1) style_.allowance = -HUGE_VAL;
    if (style_.allowance < 0 || is_done() || !add_rung_for(trial.stranded & terrain_.won(), true))
      return false;
    trial = footing_.trial_of(propped, Footing::Whole);
  }
  return true;
}

/// For the laggards that one more rung could bring within reach, and that now take longer than they would
/// then.
bool Builder::add_short_cut() {
  keep_pace();
  Horizon horizon = footing_.horizon();
  while (horizon.moves() < 2 * options_.lookahead) terrain_.deepen(horizon);
  Region demand = terrain_.space().empty();
  for (const auto& [spot, length] : style_.laggards) {
    const int depth = depth_in(horizon.attack, spot);
    endlore::put(demand, spot,
                 depth > options_.lookahead && depth <= horizon.moves() &&
                     length >= paced_.value().first.worst() + depth - 2);
  }
  return !is_empty(demand) && add_rung_for(demand, true);
}

bool Builder::add_rung_for(const Region& demand, bool is_far) {
  constexpr int most_tries = 4;
  RungSearch search = options_.rung;
  search.thrift *= style_.thrift;
  if (graph_ != nullptr && style_.price_of_a_move > 0) {
    keep_pace();
    search.toll = [&](const Rung& rung) {
      auto [pace, footing] = paced_.value();
      pace.add(rung, footing);
      return style_.price_of_a_move * (pace.smooth_worst() - paced_->first.smooth_worst());
    };
  }
  const Traffic traffic(footing_, demand, is_far, random_);
  for (int tried = 0; tried < most_tries && !traffic.is_empty(); ++tried) {
    if (const std::optional<Rung> rung = best_rung(footing_, traffic, search, random_())) {
      style_.allowance -= rung->price;
      put(*rung);
      return true;
    }
  }
  return false;
}

void Builder::put(const Rung& rung) {
  ladder_.push_back(rung);
  footing_.add(rung);
}

void Builder::keep_pace() {
  if (!paced_) {
    const Footing ground(footing_.survey(), options_.lookahead);
    paced_.emplace(Pace(*graph_, ground), ground);
    paced_rungs_ = 0;
  }
  for (; paced_rungs_ < ladder_.size(); ++paced_rungs_) {
    paced_->first.add(ladder_[paced_rungs_], paced_->second);
  }
}

Draft Builder::assess(const Ladder& sound) {
  footing_.add(goals_of(footing_.survey(), ladder_ = sound));
  Draft draft{.ladder = ladder_, .cost = price_of(ladder_)};
  const auto wins = static_cast<double>(terrain_.wins());
  const double missed = static_cast<double>(terrain_.wins() - terrain_.size_of(footing_.reach()));
  const double excused =
      std::max((1 - options_.enough) * wins, wins - static_cast<double>(terrain_.size_of(terrain_.won())));
  if (missed > excused)
    draft.cost += cost_of_falling_short * (1 + (10 * std::log((missed + 1) / (excused + 1))));
  if (graph_ == nullptr) return draft;
  keep_pace();
  const Pace& pace = paced_.value().first;
  draft.worst = pace.worst();
  draft.cost += cost_of_a_move * draft.worst;
  if (options_.price_of_a_move == 0) return draft;
  if (draft.worst > most_moves) {
    draft.laggards = pace.longest_games(draft.worst - 1, random_);
    draft.cost += price_of(ladder_) * cost_of_overrunning;
  }
  double slower = 0;
  for (int length = draft.worst; length > most_moves; --length) {
    slower += static_cast<double>(pace.counts()[length]);
    draft.cost += price_of(ladder_) * cost_of_a_move_too_many * (1 + (std::log(1 + slower) / 2));
  }
  return draft;
}

}  // namespace endlore
