#include "induce/endgame/ladder/openings.hpp"

#include <cmath>

#include "induce/endgame/ladder/ground/rung_search.hpp"

namespace endlore {
namespace {

struct Opening {
  Rung rung;
  double trouble = 0;
};

/// Another quantity only breaks ties, so it makes no position stuck that was not.
Opening extended(const Footing& footing, const Opening& shorter, Quantity quantity) {
  constexpr double weight_of_a_move = 0.25;
  constexpr double weight_of_price = 0.5;
  Rung rung = shorter.rung;
  rung.measure.push_back(quantity);
  rung = footing.survey().completed(std::move(rung));
  rung.suspects = shorter.rung.suspects;
  rung.suspects = std::make_shared<const Region>(footing.trial_of(rung, Footing::Whole).stuck);
  std::vector<double> by_depth(footing.terrain().deepest() + 1);
  for_each_spot_in_order(*rung.suspects, [&](Spot spot) { ++by_depth[footing.terrain().depth_of(spot)]; });
  double weight = 1;
  for (int depth = 0; const double number : by_depth) weight += number * std::exp(weight_of_a_move * depth++);
  const double trouble = std::log(weight) + (weight_of_price * rung.price);
  return {.rung = std::move(rung), .trouble = trouble};
}

}  // namespace

std::vector<Rung> openings_for(const Footing& footing, std::size_t width, const Progress& progress) {
  const Survey& survey = footing.survey();
  const Terrain& terrain = footing.terrain();
  std::mt19937_64 random(1);
  const std::optional<Rung> guard =
      guard_against(survey, footing.stuck_among(terrain.held() - terrain.lost()),
                    sample_of(terrain.lost() & terrain.held(), 4000, random), 0.15, random());
  if (!guard) return {};
  std::vector<Opening> beam{{.rung = *guard}};
  std::vector<Opening> all;
  for (std::size_t length = 0; length < most_quantities; ++length) {
    std::vector<Opening> longer;
    for (const Opening& shorter : beam) {
      progress("Looking for a measure",
               (static_cast<double>(length) +
                (static_cast<double>(&shorter - beam.data()) / static_cast<double>(beam.size()))) /
                   most_quantities);
      std::vector<Quantity> fresh = survey.quantities();
      std::erase_if(fresh, [&](Quantity one) {
        return std::ranges::count(shorter.rung.measure, one.feature, &Quantity::feature) > 0;
      });
      std::vector<Opening> found(fresh.size());
      in_parallel(std::size_t{0}, fresh.size(),
                  [&](std::size_t number) { found[number] = extended(footing, shorter, fresh[number]); });
      std::ranges::move(found, std::back_inserter(longer));
      std::ranges::stable_sort(longer, {}, &Opening::trouble);
      longer.resize(std::min(longer.size(), width));
    }
    all.insert(all.end(), longer.begin(), longer.end());
    beam = std::move(longer);
  }
  progress("Looking for a measure", 1);
  std::ranges::stable_sort(all, {}, &Opening::trouble);
  std::vector<Rung> rungs;
  std::ranges::transform(all, std::back_inserter(rungs), &Opening::rung);
  return rungs;
}

}  // namespace endlore
