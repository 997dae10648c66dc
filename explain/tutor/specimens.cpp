#include "explain/tutor/specimens.hpp"

#include <set>

#include "explain/moves/case.hpp"
#include "explain/moves/preference.hpp"
#include "explain/moves/tactics.hpp"
#include "explain/tutor/opponent.hpp"
#include "induce/endgame/book/wins.hpp"
#include "solver/chess/placing.hpp"
#include "solver/query/zone.hpp"

namespace endlore {
namespace {

/// A specimen starts no further than this from the end of its phase.
constexpr int longest_specimen = 24;

/// Mostly from the deep end of each phase, so that a line has the whole phase to show.
std::vector<double> rates_for(const DepthChart& chart) {
  const double games = (chart.material.men() > 4 ? 150.0 : 900.0) / static_cast<double>(chart.phases.size());
  std::vector<double> rates(chart.wins.size());
  for (const Phase& phase : chart.phases) {
    const int from = phase.shallowest.count;
    int to =
        std::min({phase.deepest.count, from + longest_specimen - 1, static_cast<int>(chart.wins.size()) - 1});
    // The few deepest wins are freaks.
    while (to > from + 2 && chart.wins[to] < 100) --to;
    for (int depth = std::max(from, to - 2); depth <= to; ++depth)
      rates[depth] = games / 3 / static_cast<double>(chart.wins[depth] + 1);
  }
  return rates;
}

/// Phases are counted to a conversion, however long that takes.
Move lessons_move(Referee& referee, const Position& position) {
  return ranked(referee, Game(position).waiving_fifty_moves(), Metric::Dtc).best();
}

/// Through the phase of `start`, which is given for the winner to move.
Specimen play_through(Referee& referee, const DepthChart& chart, const Position& start) {
  const Moves depth = referee.value(start).moves();
  Specimen specimen{.line = {.start = Position::trusted(start.board(), start.turn())},
                    .phase = phase_at(chart.phases, depth),
                    .depth = depth};
  const Moves shallowest = chart.phases[specimen.phase].shallowest;
  for (Position position = start;
       position.has_legal_move() && Material(position.board()) == chart.material;) {
    if (position.turn() != chart.winner && shallowest.count > 1 &&
        referee.value(position).moves() < shallowest)
      break;
    specimen.line.moves.push_back(lessons_move(referee, position));
    position = position.after(specimen.line.moves.back());
  }
  return specimen;
}

void mark_goals(Specimen& specimen, const EndingBook& advice, Judge& judge) {
  GoalNumber lowest = no_goal;
  Position position = specimen.line.start;
  const bool is_swapped = position.turn() != advice.player();
  for (std::size_t ply = 0; ply < specimen.line.moves.size(); ++ply) {
    const Move move = specimen.line.moves[ply];
    if (position.is_conversion(move)) return;
    position = position.after(move);
    if (ply % 2 == 1 || position.is_checkmate()) continue;
    const GoalNumber goal = judge.goal_of(is_swapped ? position.with_colors_swapped() : position);
    if (goal > 0 && goal < lowest) lowest = specimen.goals[ply] = goal;
  }
}

/// How much of the line can be put into words, and how much of it needs care.
double interest_of(Referee& referee, const Specimen& specimen) {
  double interest = 0;
  for (Position position = specimen.line.start; const Move move : specimen.line.moves) {
    if (position.turn() == specimen.line.start.turn()) {
      const MoveEffects effects = effects_of(position, move);
      interest += (effects.list.empty() ? 0
                   : effects.is_slight  ? 0.5
                                        : 1) +
                  risk_in(referee.oracle_for(position), position);
    }
    position = position.after(move);
  }
  return 2 * interest / static_cast<double>(specimen.line.moves.size() + 1);
}

/// The men that most lines of a phase end with.
Material usual_end_of(const std::vector<Specimen>& sample, std::size_t phase) {
  std::vector<Material> ends;
  for (const Specimen& one : sample) {
    if (one.phase == phase) ends.emplace_back(one.line.end().board());
  }
  return std::ranges::max(ends, {}, [&](const Material& end) { return std::ranges::count(ends, end); });
}

}  // namespace

double distance_between(const Position& one, const Position& other) {
  int least = std::numeric_limits<int>::max();
  for (int number = 0; number < reflections_of(other.board()); ++number) {
    const Board image = reflection(other, number).board();
    int sum = 0;
    for (const Square square : Squares(one.board().occupied())) {
      int nearest = 7;
      for (const Square twin : Squares(image.men(one.board().at(square))))
        nearest = std::min(nearest, distance(square, twin));
      sum += nearest;
    }
    least = std::min(least, sum);
  }
  return least / static_cast<double>(count(one.board().occupied()));
}

std::vector<Specimen> sample_specimens(Tablebase& tablebase, Referee& referee, const DepthChart& chart,
                                       const EndingBook* advice) {
  const std::vector<Win> starts = sample_of_wins(tablebase, chart.material, chart.winner, rates_for(chart));
  std::vector<Specimen> sample;
  std::set<PositionKey> seen;
  const std::string task = "Playing specimen games of " + chart.material.name();
  for (std::size_t number = 0; number < starts.size(); ++number) {
    tablebase.options().progress(task, static_cast<double>(number) / static_cast<double>(starts.size()));
    Position start = starts[number].position;
    // A game goes on into one more phase, where its position is a typical one.
    for (const bool is_sequel : {false, true}) {
      if (start.setup().en_passant || !seen.insert(key_of(start)).second) break;
      sample.push_back(play_through(referee, chart, start));
      sample.back().is_sequel = is_sequel;
      const Position end = sample.back().line.end();
      if (sample.back().phase + 1 == chart.phases.size() || Material(end.board()) != chart.material) break;
      start = end.after(lessons_move(referee, end));
      if (Material(start.board()) != chart.material) break;
    }
  }
  tablebase.options().progress(task, 1);
  if (advice == nullptr) return sample;
  Judge judge(*advice);
  for (Specimen& specimen : sample) mark_goals(specimen, *advice, judge);
  return sample;
}

std::vector<Specimen> chosen_specimens(Referee& referee, const std::vector<Specimen>& sample,
                                       std::size_t most_extra) {
  std::vector<double> worths;
  worths.reserve(sample.size());
  std::set<std::size_t> phases;
  for (const Specimen& one : sample) {
    phases.insert(one.phase);
    worths.push_back((3 * interest_of(referee, one)) + (0.3 * one.depth.count) + (one.is_sequel ? 1.5 : 0) +
                     (is_quiet(one.line.start) ? 3 : 0));
  }
  std::vector<Specimen> chosen;
  std::set<GoalNumber> shown;
  const auto news_in = [&](const Specimen& one) {
    return static_cast<double>(
        std::ranges::count_if(one.goals, [&](const auto& met) { return !shown.contains(met.second); }));
  };
  const auto choose = [&](const std::function<bool(const Specimen&)>& is_wanted) {
    std::pair<double, const Specimen*> best{-1e9, nullptr};
    for (std::size_t number = 0; number < sample.size(); ++number) {
      const Specimen& one = sample[number];
      if (!is_wanted(one)) continue;
      double remoteness = 3;
      for (const Specimen& other : chosen)
        remoteness = std::min(remoteness, distance_between(one.line.start, other.line.start));
      // The depth counts only within a phase.
      const double merit = worths[number] + news_in(one) + remoteness -
                           (chosen.size() < phases.size() ? 0 : 0.3 * one.depth.count);
      if (merit > best.first) best = {merit, &one};
    }
    if (best.second == nullptr) return;
    chosen.push_back(*best.second);
    for (const auto& met : best.second->goals) shown.insert(met.second);
  };
  for (const std::size_t phase : phases) {
    const Material usual = usual_end_of(sample, phase);
    choose(
        [&](const Specimen& one) { return one.phase == phase && Material(one.line.end().board()) == usual; });
  }
  const auto adds_to_the_chosen = [&](const Specimen& one) {
    const auto merges = [&](const Specimen& other) {
      return other.phase == one.phase &&
             Material(one.line.end().board()) == Material(other.line.end().board()) &&
             distance_between(one.line.end(), other.line.end()) == 0;
    };
    return news_in(one) > 0 && std::ranges::count(chosen, one.phase, &Specimen::phase) < 2 &&
           std::ranges::none_of(chosen, merges);
  };
  for (std::size_t extra = 0; extra < most_extra; ++extra) choose(adds_to_the_chosen);
  std::ranges::stable_sort(chosen, std::greater(), &Specimen::phase);
  return chosen;
}

}  // namespace endlore
