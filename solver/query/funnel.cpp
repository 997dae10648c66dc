#include "solver/query/funnel.hpp"

#include <algorithm>

#include "solver/base/parallel.hpp"

namespace endlore {
namespace {

/// Calls `visit(plies, number, value, flow)` for each position, deepest first, where each start adds a flow
/// of 1. Returns the number of starts.
template <typename Visit>
std::uint64_t pour(const OptimalPlay& play, Visit visit) {
  std::uint64_t starts = 0;
  std::vector<double> flow(play.layers().back().positions.size());
  for (std::size_t plies = play.layers().size(); plies-- > 0;) {
    const OptimalPlay::Layer& layer = play.layers()[plies];
    std::vector<double> below(plies == 0 ? 0 : play.layers()[plies - 1].positions.size());
    for (std::size_t number = 0; number < flow.size(); ++number) {
      const Value value = play.value(play.position(layer.positions[number]), {static_cast<int>(plies)});
      if (play.is_start(value)) {
        ++starts;
        ++flow[number];
      }
      visit(plies, number, value, flow[number]);
      for (const std::uint32_t target : layer.after(number))
        below[target] += flow[number] / static_cast<double>(layer.after(number).size());
    }
    flow = std::move(below);
  }
  return starts;
}

void rank_by_share(std::vector<Passage>& passages, std::uint64_t starts) {
  for (Passage& passage : passages) passage.share /= static_cast<double>(starts);
  std::ranges::stable_sort(passages, std::greater(), &Passage::share);
}

/// How the lines from one position meet the pattern.
struct Prospect {
  bool is_match = false;
  bool in_every_line = false;
  bool if_loser_wishes = false;
  bool in_some_line = false;
  /// Whether, and how often, a line meets it no more after this position.
  bool can_be_last = true;
  double share_clear_after = 1;
};

Prospect prospect_of(bool is_match, bool winner_moves, std::span<const std::uint32_t> targets,
                     const std::vector<Prospect>& below) {
  const auto holds_after = [&](bool Prospect::* flag) {
    return static_cast<std::size_t>(
        std::ranges::count_if(targets, [&](std::uint32_t target) { return below[target].*flag; }));
  };
  Prospect prospect{
      .is_match = is_match, .in_every_line = is_match, .if_loser_wishes = is_match, .in_some_line = is_match};
  if (targets.empty()) return prospect;
  prospect.can_be_last = holds_after(&Prospect::in_every_line) < targets.size();
  prospect.in_every_line |= !prospect.can_be_last;
  prospect.if_loser_wishes |= holds_after(&Prospect::if_loser_wishes) >= (winner_moves ? targets.size() : 1);
  prospect.in_some_line |= holds_after(&Prospect::in_some_line) > 0;
  prospect.share_clear_after = 0;
  for (const std::uint32_t target : targets) {
    if (!below[target].is_match)
      prospect.share_clear_after += below[target].share_clear_after / static_cast<double>(targets.size());
  }
  return prospect;
}

/// By plies, and then as the layer has its positions.
using Prospects = std::vector<std::vector<Prospect>>;

Prospects prospects_of(const OptimalPlay& play, const PositionFilter& pattern) {
  Prospects all;
  const std::vector<Prospect> none;
  for (const OptimalPlay::Layer& layer : play.layers()) {
    std::vector<Prospect> found(layer.positions.size());
    in_parallel(std::size_t{0}, found.size(), [&](std::size_t number) {
      const Position position = play.position(layer.positions[number]);
      found[number] = prospect_of(pattern(position), position.turn() == play.extent().winner,
                                  layer.after(number), all.empty() ? none : all.back());
    });
    all.push_back(std::move(found));
  }
  return all;
}

std::vector<Move> line_avoiding(const OptimalPlay& play, const Prospects& prospects, std::size_t plies,
                                std::size_t number) {
  std::vector<Move> line;
  for (Position position = play.position(play.layers()[plies].positions[number]);
       !play.layers()[plies].after(number).empty(); --plies) {
    const std::span<const std::uint32_t> targets = play.layers()[plies].after(number);
    number = *std::ranges::find_if(
        targets, [&](std::uint32_t target) { return !prospects[plies - 1][target].in_every_line; });
    const MoveList moves = position.legal_moves();
    line.push_back(*std::ranges::find_if(moves, [&](Move move) {
      return !position.is_conversion(move) &&
             key_of(position.after(move)) == play.layers()[plies - 1].positions[number];
    }));
    position = position.after(line.back());
  }
  return line;
}

}  // namespace

Funnel funnel_of(const OptimalPlay& play) {
  Funnel funnel;
  funnel.starts = pour(play, [&](std::size_t plies, std::size_t number, Value value, double flow) {
    if (play.is_end(value)) funnel.gates.push_back({play.layers()[plies].positions[number], value, flow});
  });
  rank_by_share(funnel.gates, funnel.starts);
  return funnel;
}

Encounters encounters_with(const OptimalPlay& play, const PositionFilter& pattern) {
  const Prospects prospects = prospects_of(play, pattern);
  Encounters found;
  const std::uint64_t starts =
      pour(play, [&](std::size_t plies, std::size_t number, Value value, double flow) {
        const Prospect& prospect = prospects[plies][number];
        const PositionKey key = play.layers()[plies].positions[number];
        if (prospect.is_match && prospect.can_be_last)
          found.exits.push_back({key, value, flow * prospect.share_clear_after});
        if (!play.is_start(value)) return;
        Encounters::Row& row = found.by_depth[value.moves()];
        ++row.starts;
        row.in_every_line += prospect.in_every_line ? 1 : 0;
        row.if_loser_wishes += prospect.if_loser_wishes ? 1 : 0;
        row.in_some_line += prospect.in_some_line ? 1 : 0;
        if (!prospect.in_every_line && !found.avoiding_start) {
          found.avoiding_start = play.position(key);
          found.avoiding_line = line_avoiding(play, prospects, plies, number);
        }
      });
  rank_by_share(found.exits, starts);
  for (const Passage& exit : found.exits) found.share += exit.share;
  return found;
}

}  // namespace endlore
