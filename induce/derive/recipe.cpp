// The format is described in docs/guide/derive.md.

#include "induce/derive/recipe.hpp"

#include "attributes/derived/formula_notation.hpp"
#include "induce/rules/book/json_parts.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

using rules::JsonPlace;

constexpr std::string_view plans_format = "endlore-plans";
constexpr int plans_format_version = 1;
constexpr std::size_t most_recipes = 20;
constexpr std::size_t most_aims = 8;
constexpr std::size_t most_gauges = 12;
constexpr int most_steps = 10;
constexpr int most_moves_for_a_step = 6;

/// Gives `parse` the text, and names its place in any fault.
template <typename Parse>
auto parsed(const JsonPlace& json, Parse parse) {
  const std::string text = as_typed(json.text());
  try {
    return parse(text);
  } catch (const InputError& error) {
    json.refuse(fmt::format("is wrong: {}", error.what()));
  }
}

Recipe::Aim aim_of(std::string_view text, const Cookbook& earlier) {
  Recipe::Aim aim;
  std::vector<std::string_view> comparisons;
  for (const std::string_view item : items_in(text)) {
    const std::string_view affirmed = item.substr(item.starts_with('!') ? 1 : 0);
    const auto named = std::ranges::find(earlier.recipes, item, &Recipe::name);
    if (named != earlier.recipes.end()) {
      aim.patterns.push_back(named - earlier.recipes.begin());
    } else if (constexpr std::string_view start = "attacks(";
               affirmed.starts_with(start) && item.ends_with(')')) {
      const auto men = items_in(affirmed.substr(start.size(), affirmed.size() - start.size() - 1));
      if (men.size() != 2) throw InputError(cited(item) + " needs two men");
      aim.attacks.push_back(
          {parse_man(men[0], earlier.material), parse_man(men[1], earlier.material), item == affirmed});
    } else if (item.find_first_of("<=>(") == std::string_view::npos) {
      throw InputError(cited(item) + " is not the name of an earlier plan");
    } else {
      comparisons.push_back(item);
    }
  }
  aim.inequalities = parse_case(joined(comparisons, ","), earlier.material);
  return aim;
}

std::vector<Gauge> count_of(std::string_view text, Material men) {
  std::vector<Gauge> count = parse_gauges(text, men);
  for (const Gauge& gauge : count) {
    const auto [kind, other] = gauge.locus();
    if (gauge.man().color == Black || gauge.kind() == Gauge::Turn ||
        (other.color == Black && kind != Locus::Queening))
      throw InputError(fmt::format("Black's moves can change {}", notation_of(gauge)));
  }
  return count;
}

std::vector<Gauge> usual_gauges(Material men) {
  constexpr Piece white{White, King};
  constexpr Piece black{Black, King};
  std::vector<Gauge> gauges{{Gauge::Moves, white, {.man = black}}};
  for (const Piece man : men.pieces()) {
    if (man.role == Rook) gauges.emplace_back(Gauge::Moves, black, Locus{.man = man});
    if (man.role != Pawn) continue;
    gauges.emplace_back(Gauge::ToGo, man);
    for (const Piece king : {white, black}) {
      gauges.emplace_back(Gauge::Moves, king, Locus{Locus::Man, man});
      gauges.emplace_back(Gauge::Moves, king, Locus{Locus::Queening, man});
    }
    if (men.men() == 3)
      gauges.insert(gauges.end(),
                    {{Gauge::Side, man}, {Gauge::Rank, man}, {Gauge::Moves, white, {Locus::Path, man}}});
  }
  return gauges;
}

Recipe recipe_of(const JsonPlace& json, const Cookbook& earlier) {
  json.allow_only({"name", "title", "text", "goal_text", "plan_text", "goal", "moves", "count", "within",
                   "where", "steps", "measures", "zugzwang", "cases"});
  const Material men = earlier.material;
  Recipe recipe{.name = json["name"].text()};
  if (std::ranges::count(earlier.recipes, recipe.name, &Recipe::name) > 0) json["name"].refuse("is taken");
  recipe.title = json.text_or("title", recipe.name);
  recipe.text = json.text_or("text", fmt::format("the pattern {} holds", recipe.name));
  std::vector<std::string> aims;
  for (const JsonPlace& aim : json["goal"].items(most_aims)) {
    recipe.goal.push_back(parsed(aim, [&](std::string_view text) { return aim_of(text, earlier); }));
    aims.push_back(aim.text());
  }
  if (aims.empty()) json["goal"].refuse("is empty");
  for (const JsonPlace& man : json["moves"].items(men_of_formulas.size())) {
    recipe.movers.push_back(parsed(man, [&](std::string_view text) { return parse_man(text, men); }));
    if (recipe.movers.back().color == Black) man.refuse("is Black's, and a plan is White's");
  }
  recipe.goal_text = json.text_or("goal_text", joined(aims, "; or "));
  recipe.plan_text = json.text_or("plan_text", "");
  if (const auto count = json.find("count"))
    recipe.count = parsed(*count, [&](std::string_view text) { return count_of(text, men); });
  if (const auto where = json.find("where"))
    recipe.where = parsed(*where, [&](std::string_view text) { return parse_case(text, men); });
  if (const auto within = json.find("within")) recipe.within = within->integer(1, most_moves_for_a_step);
  if (const auto steps = json.find("steps")) recipe.steps = steps->integer(1, most_steps);
  if (const auto cases = json.find("cases"))
    recipe.most_cases = cases->integer(std::size_t{1}, most_cases_in_a_formula);
  if (const auto zugzwang = json.find("zugzwang")) recipe.needs_zugzwang = zugzwang->truth();
  if (const auto measures = json.find("measures")) {
    for (const JsonPlace& item : measures->items(most_gauges))
      std::ranges::copy(parsed(item, [&](std::string_view text) { return parse_gauges(text, men); }),
                        std::back_inserter(recipe.gauges));
    if (recipe.gauges.size() > most_gauges) measures->refuse(fmt::format("may count {} things", most_gauges));
  }
  if (recipe.gauges.empty()) recipe.gauges = usual_gauges(men);
  return recipe;
}

Material material_of(std::string_view text) {
  const Material men = Material::parse(text);
  const Material most = Material::parse("KRPKP");
  if (!most.includes(men) || men.is_bare_kings())
    throw InputError("White may have a rook and a pawn, and Black a pawn; there must be one of these");
  return men;
}

}  // namespace

Cookbook parse_cookbook(std::string_view json) {
  const nlohmann::json whole = rules::parse_json(json);
  const JsonPlace file(whole, "");
  rules::require_format(file, plans_format, plans_format_version, "a file of plans");
  file.allow_only({"format", "version", "material", "plans"});
  Cookbook cookbook{.material = parsed(file["material"], material_of)};
  for (const JsonPlace& entry : file["plans"].items(most_recipes))
    cookbook.recipes.push_back(recipe_of(entry, cookbook));
  if (cookbook.recipes.empty()) file["plans"].refuse("is empty");
  return cookbook;
}

}  // namespace endlore
