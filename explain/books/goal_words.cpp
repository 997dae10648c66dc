#include "explain/books/goal_words.hpp"

#include <fmt/core.h>

#include "attributes/stored_text.hpp"
#include "explain/text/prose.hpp"
#include "induce/endgame/stages/purpose.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

std::string turned_if(bool is_swapped, const std::string& text) {
  return is_swapped ? with_colors_swapped(text) : text;
}

std::string goal_zero(const EndingBook& book) {
  std::vector<std::string> endings;
  for (const Sequel& next : book.advice()->sequels)
    endings.push_back(
        (book.player() == book.advice()->usual_side() ? next.material : next.material.with_colors_swapped())
            .name());
  if (book.advice()->is_defence)
    return "stalemate, or an enemy who cannot mate" +
           (endings.empty() ? "" : fmt::format(", or a conversion into a draw of {}", listed(endings, "or")));
  if (endings.empty()) return "mate";
  return fmt::format("mate, or a conversion into a win of {}", listed(endings, "or"));
}

bool has_tests(const Goal& goal) {
  return goal.better.body.kind != rules::Body::All || !goal.better.body.items.empty();
}

std::string placing_of(const Diagram& diagram, Material material, const std::optional<Position>& reached,
                       bool is_swapped) {
  std::vector<Diagram::Place> places;
  if (reached && Material(reached->board()) == material) places = diagram.places_on(reached->board());
  const bool is_on_the_board = !places.empty();
  if (!is_on_the_board) places = diagram.places();
  for (Diagram::Place& place : is_swapped ? std::span(places) : std::span<Diagram::Place>())
    place = {{~place.man.color, place.man.role}, transformed(place.zone, {.mirror_ranks = true})};
  const std::string words = in_words(places, is_swapped ? material.with_colors_swapped() : material);
  return is_on_the_board ? words : fmt::format("{} ({})", words, other_views_of(diagram, material));
}

}  // namespace

std::string goal_title(const EndingBook& book, GoalNumber number, bool is_swapped) {
  if (number == 0) return "goal 0: " + goal_zero(book);
  const Goal& goal = book.advice()->goals[number - 1];
  const std::string text = goal.measure.empty() ? goal.better.text
                           : has_tests(goal) || goal.diagram
                               ? fmt::format("while {}, {}", goal.better.text, orders_of(book, goal.measure))
                               : orders_of(book, goal.measure);
  return turned_if(is_swapped, fmt::format("goal {} ({}): {}", number, goal.better.name, text));
}

std::string goal_in_words(const EndingBook& book, GoalNumber number, std::optional<Rank> rank,
                          const std::optional<Position>& reached, bool is_swapped) {
  const Advice& advice = *book.advice();
  if (number == 0 && advice.is_defence) return "stalemate, or a capture or a promotion that keeps the draw";
  if (number == 0) return advice.sequels.empty() ? "mate" : "mate, or a capture or a promotion that wins";
  const Goal& goal = advice.goals[number - 1];
  std::vector<std::string> facts;
  if (goal.diagram) facts.push_back(placing_of(*goal.diagram, advice.material, reached, is_swapped));
  const std::vector<int> values = rank ? Ranks(advice).values_of(*rank) : std::vector<int>();
  std::vector<rules::Test> tests;
  // The text of a goal with a diagram may name squares, which are seldom those of the board.
  if (goal.diagram || !goal.aim.empty())
    tests = plain_tests_of(goal.better.body);
  else if (has_tests(goal) || values.empty())
    facts.push_back(turned_if(is_swapped, goal.better.text));
  for (std::size_t place = 0; place < values.size(); ++place) {
    const auto [feature, is_raised] = goal.measure[place];
    const Interval all = book.attribute(feature).values();
    // The worst value that there is would read as something to strive for.
    if (place == 0 || values[place] != (is_raised ? all.low : all.high))
      tests.push_back({feature, values[place], values[place]});
  }
  for (const rules::Test& test : tests) facts.push_back(turned_if(is_swapped, book.bound(test).say()));
  return facts.empty() ? turned_if(is_swapped, goal.better.text)
                       : "a position in which " + joined(facts, ", and ");
}

std::optional<DefensiveIdea> idea_of_goal(const EndingBook& book, GoalNumber number, bool is_swapped) {
  if (number == 0 || book.advice()->goals[number - 1].aim.empty()) return std::nullopt;
  const Goal& goal = book.advice()->goals[number - 1];
  return DefensiveIdea{turned_if(is_swapped, goal.better.text), turned_if(is_swapped, goal.aim)};
}

std::string StageWords::sentence() const {
  return fmt::format("This is stage {} of {}, {}. {}.", number, stages, title, capitalised(aim));
}

StageWords stage_in_words(const EndingBook& book, std::size_t stage, bool is_swapped) {
  const PlayStage& one = book.stages()[stage];
  return {static_cast<int>(stage) + 1, static_cast<int>(book.stages().size()),
          turned_if(is_swapped, one.title), turned_if(is_swapped, one.aim)};
}

std::optional<StageWords> stage_of_plan(const EndingBook& book, const Plan& plan, bool is_swapped) {
  if (book.stages().empty()) return std::nullopt;
  return stage_in_words(book, stage_of(book.stages(), plan.errand()), is_swapped);
}

std::vector<std::string> method_of(const EndingBook& book, bool is_swapped) {
  std::vector<std::string> steps;
  steps.reserve(book.stages().size());
  for (std::size_t stage = 0; stage < book.stages().size(); ++stage)
    steps.push_back(capitalised(stage_in_words(book, stage, is_swapped).aim) + ".");
  return steps;
}

}  // namespace endlore
