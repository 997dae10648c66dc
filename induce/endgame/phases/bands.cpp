#include "induce/endgame/phases/bands.hpp"

#include <fmt/core.h>

#include <numeric>
#include <random>
#include <ranges>

#include "induce/endgame/phases/described_wins.hpp"
#include "solver/base/error.hpp"
#include "solver/probe/prober.hpp"
#include "solver/query/statistics.hpp"

namespace endlore {
namespace {

constexpr int moves_to_a_phase = 6;
constexpr int most_found = 5;

/// The winner's positions in optimal games, which start at every depth so that none goes unvisited.
std::vector<Win> along_optimal_play(Tablebase& tablebase, Material material, Color winner,
                                    const std::vector<std::uint64_t>& histogram) {
  const double games_per_depth = 600.0 / static_cast<double>(histogram.size());
  std::vector<double> rates;
  rates.reserve(histogram.size());
  for (const std::uint64_t wins : histogram) rates.push_back(games_per_depth / static_cast<double>(wins + 1));
  tablebase.keep_much_decoded();
  Prober prober(tablebase, Metric::Dtc);
  std::mt19937_64 random(histogram.size());
  std::vector<Win> met;
  for (const Win& start : sample_of_wins(tablebase, material, winner, rates)) {
    for (Position position = start.position;
         Material(position.board()) == material && position.has_legal_move();) {
      const std::vector<RatedMove> moves = rated_moves(prober, position);
      if (position.turn() == winner) met.push_back({position, moves.front().value.moves()});
      const auto best = std::ranges::count(moves, moves.front().value, &RatedMove::value);
      position = position.after(moves[random() % best].move);
    }
  }
  return met;
}

/// A row for each depth, with each attribute's mean in units of its spread.
Eigen::MatrixXd profile_of(const DescribedWins& described, Eigen::Index depths) {
  Eigen::MatrixXd values = described.values.cast<double>();
  values.rowwise() -= values.colwise().mean();
  for (auto column : values.colwise()) column.normalize();
  Eigen::MatrixXd profile = Eigen::MatrixXd::Zero(depths, values.cols());
  Eigen::VectorXd seen = Eigen::VectorXd::Zero(depths);
  for (Eigen::Index row = 0; row < values.rows(); ++row) {
    profile.row(described.wins[row].depth.count) += values.row(row);
    ++seen[described.wins[row].depth.count];
  }
  return profile.array().colwise() / seen.array().max(1);
}

double scatter_of(const Eigen::MatrixXd& profile, int from, int end) {
  const auto rows = profile.middleRows(from, end - from);
  return (rows.rowwise() - rows.colwise().mean()).squaredNorm();
}

}  // namespace

Phases phases_of(std::vector<int> bands, const std::vector<std::uint64_t>& histogram) {
  const int longest = static_cast<int>(histogram.size()) - 1;
  std::ranges::sort(bands);
  std::erase(bands, 1);
  if (bands.size() >= most_phases)
    throw InputError(fmt::format("--bands: the limit is {} phases", most_phases));
  if (const auto twice = std::ranges::adjacent_find(bands); twice != bands.end())
    throw InputError(fmt::format("--bands: {} is given twice", *twice));
  if (!bands.empty() && bands.back() > longest)
    throw InputError(
        fmt::format("--bands: no win takes {} moves; the longest takes {}", bands.back(), longest));
  bands.insert(bands.begin(), 1);
  Phases phases;
  for (const int start : bands | std::views::reverse)
    phases.push_back(
        {.shallowest = {start}, .deepest = {phases.empty() ? longest : phases.back().shallowest.count - 1}});
  return phases;
}

std::vector<int> find_bands(Tablebase& tablebase, const Vocabulary& vocabulary, Color winner) {
  const std::vector<std::uint64_t> histogram = wins_by_depth(tablebase, vocabulary.material(), winner);
  const int end = static_cast<int>(histogram.size());
  const int wanted = std::clamp(1 + (end / moves_to_a_phase), 2, most_found);
  const int shortest = std::max(1, end / ((2 * wanted) + 1));
  std::vector<int> edges{1, end};
  const auto try_edge = [&](int depth) {
    return std::ranges::all_of(edges, [&](int edge) { return gap(edge, depth) >= shortest; });
  };
  const auto add_edge = [&](int depth) { edges.insert(std::ranges::upper_bound(edges, depth), depth); };
  for (const Pinch& pinch : pinches_of(histogram)) {
    if (std::ssize(edges) <= most_found) add_edge(pinch.lowest.count);
  }
  const Eigen::MatrixXd profile = profile_of(
      DescribedWins(along_optimal_play(tablebase, vocabulary.material(), winner, histogram), vocabulary),
      end);
  // A band of a few rare positions is no phase.
  const auto wins_in = [&](int from, int to) { return std::reduce(&histogram[from], histogram.data() + to); };
  const std::uint64_t fewest = wins_in(1, end) / 200;
  while (std::ssize(edges) <= wanted) {
    std::pair<double, int> best{0, 0};
    for (int depth = 2; depth < end; ++depth) {
      const auto above = std::ranges::upper_bound(edges, depth);
      const int from = *std::prev(above);
      if (!try_edge(depth) || std::min(wins_in(from, depth), wins_in(depth, *above)) < fewest) continue;
      best = std::max(best, {scatter_of(profile, from, *above) - scatter_of(profile, from, depth) -
                                 scatter_of(profile, depth, *above),
                             depth});
    }
    if (best.second == 0) break;
    add_edge(best.second);
  }
  return {edges.begin() + 1, edges.end() - 1};
}

}  // namespace endlore
