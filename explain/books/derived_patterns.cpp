#include "explain/books/derived_patterns.hpp"

#include <fmt/core.h>

#include "attributes/derived/formula_notation.hpp"
#include "attributes/derived/formula_words.hpp"
#include "attributes/stored_text.hpp"
#include "explain/text/prose.hpp"
#include "induce/endgame/book/library.hpp"
#include "induce/rules/book/book_json.hpp"
#include "solver/base/text.hpp"
#include "solver/base/text_file.hpp"
#include "solver/chess/placing.hpp"

namespace endlore {
namespace {

constexpr int draws_for_a_board = 200'000;

Cookbook cookbook_for(Material material, const std::optional<std::string>& file) {
  if (file)
    return naming("plans " + cited(*file),
                  [&] { return parse_cookbook(bytes_of(*file, rules::largest_book_bytes)); });
  std::vector<std::string> names;
  for (const auto& [name, json] : shipped_plans()) {
    if (name == material.name() || name == material.with_colors_swapped().name()) return parse_cookbook(json);
    names.emplace_back(name);
  }
  throw InputError(fmt::format("no plans ship for {}, but only for {}. Give your own with --plans FILE",
                               material.name(), listed(names, "and")));
}

void swap_colors(Derivation& derivation) {
  Recipe& recipe = derivation.recipe;
  for (std::string* const text : {&recipe.text, &recipe.goal_text, &recipe.plan_text})
    *text = with_colors_swapped(*text);
  for (Formula* const formula : {&derivation.formula, &derivation.guess})
    *formula = formula->with_colors_swapped();
  Formula given = Formula{{recipe.where, {{.more = recipe.count}}}}.with_colors_swapped();
  recipe.where = given.cases.front();
  recipe.count = given.cases.back().front().more;
}

/// A position of the case with its men well away from the edges, and where else each king could stand.
std::string board_for(const Formula::Case& one, Material material, Ink ink) {
  const Formula formula{{one}};
  const auto holds = [&](const Position& position) { return formula.holds_at(coordinates_of(position)); };
  const Placings placings(material);
  std::mt19937_64 random(1);
  std::optional<Position> shown;
  int most_room = -1;
  for (int draw = 0; draw < draws_for_a_board; ++draw) {
    const Position position = placings.random(random);
    int room = 0;
    for (const Square square : Squares(position.board().occupied()))
      room += std::min(2, edge_distance(square));
    if (room <= most_room || !holds(position)) continue;
    most_room = room;
    shown = position;
  }
  if (!shown) return "";
  std::vector<Diagram::Place> zones;
  for (const Color side : colors) {
    const Piece king{side, King};
    const Bitboard from = bit(shown->board().king(side));
    Bitboard zone = from;
    for (const Square to : Squares(~shown->board().occupied())) {
      const auto moved =
          Placings::position_if_legal(shown->board().rearranged(from, king, to), shown->turn());
      if (moved && holds(*moved)) zone |= bit(to);
    }
    zones.push_back({king, zone});
  }
  return "\n" + zone_boards(*shown, zones, ink, 6) +
         paragraph(fmt::format("{} is to move.", name_of(shown->turn())), "      ");
}

}  // namespace

DerivedPatterns::DerivedPatterns(Material material, const std::optional<std::string>& file,
                                 const Progress& progress)
    : material_(material) {
  const Cookbook cookbook = cookbook_for(material, file);
  if (cookbook.material != material && cookbook.material != material.with_colors_swapped())
    throw InputError(
        fmt::format("the plans are for {}, and not for {}", cookbook.material.name(), material.name()));
  for (const Recipe& recipe : cookbook.recipes) require_plain_name(recipe.name);
  derivations_ = derive(cookbook, progress);
  if (cookbook.material == material) return;
  planner_ = Black;
  std::ranges::for_each(derivations_, swap_colors);
}

Definitions DerivedPatterns::definitions() const {
  Definitions definitions;
  for (const Derivation& one : derivations_) {
    const std::string denial = fmt::format("the formula for {} does not hold", one.recipe.title);
    definitions.add({.attribute = {.name = one.recipe.name, .sentences = {denial, one.recipe.text}},
                     .formula = notation_of(one.formula),
                     .men = material_},
                    {});
  }
  return definitions;
}

std::string DerivedPatterns::introduction() const {
  return fmt::format(
      "{}: {}\n\n{}", material_.name(), describe(material_),
      paragraph(
          fmt::format("{} derived from the rules of chess, with no table. The goals, the plans and the "
                      "names are given; the formulas are found, and proved for every board of at least 8 by "
                      "8. Where a formula fails, {} may still have another way. Distances are in king "
                      "moves. A board shades the squares on which one king could stand.",
                      number_of(derivations_.size(), "pattern"), name_of(planner_))));
}

std::vector<std::string> DerivedPatterns::steps_of(const Derivation& derivation) const {
  const Recipe& recipe = derivation.recipe;
  std::vector<std::string> count;
  count.reserve(recipe.count.size());
  for (const Gauge& gauge : recipe.count) count.push_back(notation_of(gauge));
  const std::string moves = number_of(recipe.within, "move");
  std::vector<std::string> steps{
      fmt::format("Given: the goal, that {}{}{}{}.", recipe.goal_text,
                  recipe.plan_text.empty() ? "" : "; and the plan, that " + recipe.plan_text,
                  recipe.where.empty() ? "" : ". Play stays where ", notation_of(recipe.where))};
  steps.push_back(
      fmt::format("Backed up {}, against every reply, it suggests: {}.",
                  count.empty() ? "by " + moves
                                : fmt::format("for n = {} from 0 to {}", joined(count, " + "), recipe.steps),
                  notation_of(derivation.guess)));
  if (!derivation.is_as_guessed)
    steps.push_back(
        fmt::format("The proof found gaps in that, which leave: {}.", notation_of(derivation.formula)));
  steps.push_back(
      count.empty()
          ? fmt::format("Proved: from each of its positions {} forces the goal within {}.", name_of(planner_),
                        moves)
          : fmt::format("Proved by induction on n: from each of its positions, within {}, {} forces "
                        "the goal, or the formula again with a smaller n.",
                        moves, name_of(planner_)));
  return steps;
}

std::string DerivedPatterns::text_of(const Derivation& derivation, Ink ink) const {
  const Recipe& recipe = derivation.recipe;
  std::string text =
      paragraph(fmt::format("{} ({}; the name is given)", capitalised(recipe.title), recipe.name));
  for (bool is_first = true; const Formula::Case& one : derivation.formula.cases) {
    text += std::exchange(is_first, false) ? paragraph(capitalised(recipe.text) + " if", "  ")
                                           : "\n  and also if\n";
    for (std::string_view joint = "        "; const std::string& statement : in_words(one, material_))
      text += paragraph(statement, std::exchange(joint, "    and "));
    text += board_for(one, material_, ink);
  }
  text += "\n";
  for (int number = 0; const std::string& step : steps_of(derivation))
    text += paragraph(step, fmt::format("  {}. ", ++number));
  return text;
}

}  // namespace endlore
