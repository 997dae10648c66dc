#include "induce/endgame/book/wins.hpp"

#include <fmt/core.h>

#include <random>

#include "solver/base/error.hpp"
#include "solver/query/census.hpp"
#include "solver/query/statistics.hpp"

namespace endlore {

std::vector<std::uint64_t> wins_by_depth(Tablebase& tablebase, Material material, Color winner) {
  std::vector<std::uint64_t> counts;
  if (!material.is_bare_kings()) counts = Summary(tablebase.tallies(material, Metric::Dtc)[winner]).win_in;
  if (!counts.empty()) return counts;
  throw InputError(fmt::format("{} has no wins in {}. White is named first, and --winner chooses the side",
                               name_of(winner), material.name()));
}

std::vector<Win> sample_of_wins(Tablebase& tablebase, Material material, Color winner,
                                const std::vector<double>& rates) {
  const auto sample = [&](const Census::Part& part) {
    std::mt19937_64 random(part.number());
    const auto is_chosen = [&](Value value) {
      return value.result() == Result::Win &&
             std::ldexp(static_cast<double>(random() >> 11), -53) < rates[value.moves().count];
    };
    std::vector<Win> found;
    part.for_each_if(is_chosen, [&](const Position& position, Value value) {
      found.push_back({position, value.moves()});
    });
    return found;
  };
  std::vector<Win> wins;
  Census(tablebase, Domain(material), Metric::Dtc, winner)
      .scan("Sampling the wins", sample, [&](const std::vector<Win>& found) {
        wins.insert(wins.end(), found.begin(), found.end());
        return true;
      });
  return wins;
}

}  // namespace endlore
