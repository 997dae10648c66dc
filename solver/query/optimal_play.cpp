#include "solver/query/optimal_play.hpp"

#include <fmt/core.h>
#include <tbb/enumerable_thread_specific.h>
#include <tbb/parallel_sort.h>

#include <algorithm>

#include "solver/base/error.hpp"
#include "solver/base/parallel.hpp"
#include "solver/probe/prober.hpp"
#include "solver/query/selection.hpp"

namespace endlore {
namespace {

void sort_distinct(std::vector<PositionKey>& keys) {
  tbb::parallel_sort(keys.begin(), keys.end());
  keys.erase(std::unique(keys.begin(), keys.end()), keys.end());
}

std::vector<PositionKey> reached_by_best_moves(Prober& prober, const Position& position, Value value) {
  std::vector<PositionKey> reached;
  for (const Move move : position.legal_moves()) {
    if (!position.is_conversion(move) && rate(prober, position, move).value == value)
      reached.push_back(key_of(position.after(move)));
  }
  return reached;
}

}  // namespace

OptimalPlay::OptimalPlay(Tablebase& tablebase, const Extent& extent) : extent_(extent) {
  add_starts(tablebase);
  // Every layer visits most of the table.
  tablebase.keep_much_decoded();
  for (const TableId smaller : successors_of({extent.material, Metric::Dtc})) tablebase.table(smaller);
  tbb::enumerable_thread_specific<Prober> probers([&] { return Prober(tablebase, Metric::Dtc); });
  const std::string task = "Following optimal play in " + extent.material.name();
  for (std::size_t plies = layers_.size(); plies-- > 0;) {
    tablebase.options().progress(task,
                                 1 - (static_cast<double>(plies + 1) / static_cast<double>(layers_.size())));
    const std::vector<PositionKey>& keys = layers_[plies].positions;
    std::vector<std::vector<PositionKey>> reached(keys.size());
    in_parallel(std::size_t{0}, keys.size(), [&](std::size_t number) {
      const Position here = position(keys[number]);
      const Value worth = value(here, {static_cast<int>(plies)});
      if (!is_end(worth)) reached[number] = reached_by_best_moves(probers.local(), here, worth);
    });
    link(plies, reached);
  }
  tablebase.options().progress(task, 1);
}

void OptimalPlay::add_starts(Tablebase& tablebase) {
  const Selection deep_wins{.turn = extent_.winner, .result = Result::Win, .least_moves = extent_.from};
  select(tablebase, Domain(extent_.material), Metric::Dtc, deep_wins,
         [&](const Position& start, Value worth) {
           const auto plies = static_cast<std::size_t>(worth.plies().count);
           layers_.resize(std::max(layers_.size(), plies + 1));
           layers_[plies].positions.push_back(key_of(start));
           return true;
         });
  if (layers_.empty()) {
    throw InputError(fmt::format(
        "{} has no win of {} moves or more in {}; `endlore stats {}` shows the depths, and --winner chooses "
        "the side",
        name_of(extent_.winner), extent_.from.count, extent_.material.name(), extent_.material.name()));
  }
  sort_distinct(layers_.back().positions);
}

void OptimalPlay::link(std::size_t plies, const std::vector<std::vector<PositionKey>>& reached) {
  Layer& layer = layers_[plies];
  layer.first_target.push_back(0);
  for (const std::vector<PositionKey>& keys : reached)
    layer.first_target.push_back(layer.first_target.back() + keys.size());
  if (plies == 0) return;
  std::vector<PositionKey>& below = layers_[plies - 1].positions;
  for (const std::vector<PositionKey>& keys : reached) below.insert(below.end(), keys.begin(), keys.end());
  sort_distinct(below);
  below.shrink_to_fit();
  if (below.size() > std::numeric_limits<std::uint32_t>::max())
    throw InputError(
        "over four billion positions of one depth are in play. Start from deeper wins, with --from");
  layer.targets.resize(layer.first_target.back());
  in_parallel(std::size_t{0}, reached.size(), [&](std::size_t number) {
    std::size_t slot = layer.first_target[number];
    for (const PositionKey key : reached[number]) {
      layer.targets[slot++] =
          static_cast<std::uint32_t>(std::ranges::lower_bound(below, key) - below.begin());
    }
  });
}

}  // namespace endlore
