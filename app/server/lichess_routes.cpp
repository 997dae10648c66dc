#include "app/server/routes.hpp"
#include "explain/tutor/commentary.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/probe/lichess_answer.hpp"

#include <nlohmann/json.hpp>

namespace endlore {
namespace {

Json or_null(std::optional<int> number) { return number ? Json(*number) : Json(); }

bool fits_a_table(const Position& position) {
  return position.setup().castling == 0 && count(position.board().occupied()) <= most_men_in_a_table;
}

/// For the endings that are stored in the prober's metric. The prober must outlive it.
Lookup lookup_by(Prober& prober, const Position& root, Resources& resources) {
  const int men = count(root.board().occupied());
  const bool has_own = men <= most_men_solved_unasked || resources.has_large_table(root, prober.metric());
  std::vector<Material> endings =
      endings_behind(root, has_own ? men : std::min(men - 1, most_men_in_a_table));
  std::erase_if(endings, [&](Material material) { return !resources.is_stored(material, prober.metric()); });
  const bool has_all = has_own && !endings.empty();
  return [&prober, endings, has_all](const Position& position) -> std::optional<Value> {
    if (!fits_a_table(position) || (!has_all && std::ranges::count(endings, Material(position.board())) == 0))
      return std::nullopt;
    return prober.value(position);
  };
}

/// A table of six men, in any metric, answers by itself.
void solve_what_is_missing(const Position& position, Resources& resources) {
  const auto answers = [&](Metric metric) { return resources.has_large_table(position, metric); };
  if (!resources.may_solve() || std::ranges::any_of(metrics, answers)) return;
  for (const Material material : endings_behind(position))
    resources.require(material, {metrics.begin(), metrics.end()}, api_patience);
}

void add_facts(Json::object_t& json, const LichessFacts& facts) {
  json.emplace_back("checkmate", facts.is_checkmate);
  json.emplace_back("stalemate", facts.is_stalemate);
  json.emplace_back("variant_win", false);
  json.emplace_back("variant_loss", false);
  json.emplace_back("insufficient_material", facts.lacks_material);
  json.emplace_back("dtz", or_null(facts.dtz));
  json.emplace_back("precise_dtz", or_null(facts.dtz));
  json.emplace_back("dtm", or_null(facts.dtm));
  json.emplace_back("dtw", nullptr);
  json.emplace_back("dtc", or_null(facts.dtc));
  json.emplace_back("category", name_of(facts.category));
}

Json json_of(const Position& position, Move move, const LichessFacts& after) {
  Json::object_t json;
  json.reserve(16);
  json.emplace_back("uci", to_uci(move));
  json.emplace_back("san", to_san(position, move));
  json.emplace_back("zeroing", position.is_zeroing(move));
  json.emplace_back("conversion", position.is_conversion(move));
  add_facts(json, after);
  return json;
}

}  // namespace

Json standard_route(const HttpRequest& request, Resources& resources) {
  const Position position = parse_record(request.at("fen"), White).position;
  solve_what_is_missing(position, resources);
  const auto counter = resources.counter();
  Lookups lookups;
  std::ranges::transform(counter->probers, lookups.begin(),
                         [&](Prober& prober) { return lookup_by(prober, position, resources); });
  const LichessAnswer answer = lichess_answer(position, lookups);
  Json::array_t moves;
  moves.reserve(answer.moves.size());
  for (const auto& [move, after] : answer.moves) moves.push_back(json_of(position, move, after));
  Json::object_t json;
  json.reserve(13);
  add_facts(json, answer.facts);
  json.emplace_back("moves", std::move(moves));
  const std::optional<Move> best =
      answer.moves.empty() ? std::nullopt : std::optional(answer.moves.front().first);
  Json explanation;
  for (std::size_t number = 0; number < metrics.size() && explanation.is_null(); ++number) {
    if (const std::optional<Value> value = lookups.at(number)(position))
      explanation = brief_of(position, metrics.at(number), *value, best, counter->books);
  }
  json.emplace_back("explanation", explanation);
  return json;
}

Json mainline_route(const HttpRequest& request, Resources& resources) {
  Position position = parse_record(request.at("fen"), White).position;
  if (!fits_a_table(position)) return {};
  const Material material(position.board());
  if (material.men() <= most_men_solved_unasked) solve_what_is_missing(position, resources);
  if (!resources.is_stored(material, Metric::Dtz)) return {};
  const auto counter = resources.counter();
  const Lookups lookups{nullptr, nullptr, lookup_by(counter->probers.back(), position, resources)};
  LichessAnswer answer = lichess_answer(position, lookups);
  Json json{{"dtz", or_null(answer.facts.dtz)},
            {"precise_dtz", or_null(answer.facts.dtz)},
            {"mainline", Json::array()}};
  while (answer.facts.dtz != 0 && !answer.moves.empty() &&
         position.setup().halfmove_clock < fifty_move_limit.count) {
    const auto [move, after] = answer.moves.front();
    json["mainline"].push_back({{"uci", to_uci(move)},
                                {"san", to_san(position, move)},
                                {"dtz", or_null(after.dtz)},
                                {"precise_dtz", or_null(after.dtz)}});
    position = position.after(move);
    answer = lichess_answer(position, lookups);
  }
  json["winner"] = position.is_checkmate() ? Json(position.turn() == White ? "b" : "w") : Json();
  return json;
}

}  // namespace endlore
