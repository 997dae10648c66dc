#include "solver/query/statistics.hpp"

#include <algorithm>
#include <numeric>

#include "solver/query/census.hpp"

namespace endlore {

Summary::Summary(const Tally& tally) {
  for (const auto& [value, positions] : tally) {
    if (value == Value::draw()) {
      draws += positions;
      continue;
    }
    const bool is_win = value.result() == Result::Win;
    (is_win ? wins : losses) += positions;
    if (value.plies() > fifty_move_limit) (is_win ? cursed_wins : blessed_losses) += positions;
    std::vector<std::uint64_t>& histogram = is_win ? win_in : loss_in;
    const auto moves = static_cast<std::size_t>(value.moves().count);
    histogram.resize(std::max(histogram.size(), moves + 1));
    histogram[moves] += positions;
  }
}

Tallies tallies_of(Tablebase& tablebase, const Domain& domain, Reckoning reckoning) {
  if (!domain.is_shapiros() && !domain.is_narrowed()) return tablebase.tallies(domain.material(), reckoning);
  const auto tally_part = [](const Census::Part& part) {
    Tallies found;
    part.for_each([&](const Position& position, Value value) { ++found[position.turn()][value]; });
    return found;
  };
  Tallies tallies;
  Census(tablebase, domain, reckoning)
      .scan("Counting " + domain.name(), tally_part, [&](const Tallies& found) {
        for (const Color turn : colors) {
          for (const auto& [value, positions] : found[turn]) tallies[turn][value] += positions;
        }
        return true;
      });
  return tallies;
}

std::vector<Pinch> pinches_of(std::span<const std::uint64_t> counts_by_moves) {
  const int depths = static_cast<int>(counts_by_moves.size());
  const std::uint64_t total = std::reduce(counts_by_moves.begin(), counts_by_moves.end());
  std::vector<Pinch> pinches;
  for (int lowest = 2; lowest < depths; ++lowest) {
    const std::uint64_t low = counts_by_moves[lowest];
    // Of equal low points, the first stands for all.
    const auto rises_towards = [&](int step) {
      for (int at = lowest + step; at >= 1 && at < depths && counts_by_moves[at] >= low + (step < 0 ? 1 : 0);
           at += step) {
        if (counts_by_moves[at] >= std::max({2 * low, total / 200, low + 1})) return true;
      }
      return false;
    };
    if (!rises_towards(-1) || !rises_towards(1)) continue;
    const auto end_towards = [&](int step) {
      int at = lowest;
      while (counts_by_moves[at + step] <= low + (low / 2)) at += step;
      return Moves{at};
    };
    pinches.push_back({.first = end_towards(-1), .lowest = {lowest}, .last = end_towards(1)});
  }
  return pinches;
}

}  // namespace endlore
