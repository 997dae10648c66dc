#include "induce/endgame/book/wins.hpp"

#include <fmt/core.h>

#include <random>

#include "solver/base/chance.hpp"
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

void require_danger(Tablebase& tablebase, Material material, Color defender) {
  if (material.is_bare_kings() || Summary(tablebase.tallies(material, Metric::Dtc)[~defender]).wins == 0)
    throw InputError(
        fmt::format("{} cannot lose {} by force, and needs no defence. White is named first, and --defender "
                    "chooses the side",
                    name_of(defender), material.name()));
}

namespace {

/// `choose(part, is_drawn, take)` takes wins from a part. `is_drawn(chance)` draws a lot.
template <typename Choose>
std::vector<Win> sampled(Tablebase& tablebase, Material material, Color winner, const Choose& choose) {
  const auto sample = [&](const Census::Part& part) {
    std::mt19937_64 random(part.number());
    std::vector<Win> found;
    choose(
        part, [&](double chance) { return share_from(random) < chance; },
        [&](const Position& position, Value value) { found.push_back({position, value.moves()}); });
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

}  // namespace

std::vector<Win> sample_of_wins(Tablebase& tablebase, Material material, Color winner,
                                const std::vector<double>& rates) {
  return sampled(tablebase, material, winner,
                 [&](const Census::Part& part, const auto& is_drawn, const auto& take) {
                   part.for_each_if(
                       [&](Value value) {
                         return value.result() == Result::Win && is_drawn(rates[value.moves().count]);
                       },
                       take);
                 });
}

std::vector<Win> sample_of_wins(Tablebase& tablebase, Material material, Color winner,
                                const std::function<double(const Position&, Value)>& rate_of) {
  return sampled(tablebase, material, winner,
                 [&](const Census::Part& part, const auto& is_drawn, const auto& take) {
                   part.for_each_if([](Value value) { return value.result() == Result::Win; },
                                    [&](const Position& position, Value value) {
                                      if (is_drawn(rate_of(position, value))) take(position, value);
                                    });
                 });
}

}  // namespace endlore
