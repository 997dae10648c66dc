#include "app/json/counts.hpp"

#include <nlohmann/json.hpp>

#include "solver/query/statistics.hpp"

namespace endlore {

Json json_of_counts(const Domain& domain, Reckoning reckoning, const Tallies& tallies) {
  Json json{
      {"material", domain.name()}, {"gbr", domain.material().gbr()}, {"metric", name_of(reckoning.metric)}};
  add_what_if(json, reckoning.what_if);
  for (const Color turn : colors) {
    const Summary summary(tallies[turn]);
    Json& side = json[std::string(adjective_of(turn))];
    side = {{"legal", summary.legal()}, {"win", summary.wins},      {"draw", summary.draws},
            {"loss", summary.losses},   {"win_in", summary.win_in}, {"loss_in", summary.loss_in},
            {"pinches", Json::array()}};
    if (reckoning.metric == Metric::Dtz)
      side.update({{"cursed_win", summary.cursed_wins}, {"blessed_loss", summary.blessed_losses}});
    for (const auto [first, lowest, last] : pinches_of(summary.win_in)) {
      side["pinches"].push_back({{"first", first.count}, {"lowest", lowest.count}, {"last", last.count}});
    }
  }
  return json;
}

}  // namespace endlore
