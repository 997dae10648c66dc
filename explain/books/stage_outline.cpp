#include "explain/books/stage_outline.hpp"

#include <fmt/core.h>

#include "explain/books/goal_words.hpp"
#include "explain/books/phase_outline.hpp"
#include "explain/text/prose.hpp"
#include "induce/endgame/stages/purpose.hpp"

namespace endlore {
namespace {

/// The others are in the fine print.
constexpr std::size_t most_plates = 6;

/// In playing order, without goal 0.
std::vector<GoalNumber> goals_in(const Advice& advice, std::size_t stage) {
  std::vector<GoalNumber> goals;
  for (auto goal = static_cast<GoalNumber>(advice.goals.size()); goal > 0; --goal) {
    if (stage_of(advice.stages, {goal, 1}) == stage) goals.push_back(goal);
  }
  return goals;
}

void add_goals(const EndingBook& book, std::size_t stage, Section& section) {
  const Advice& advice = *book.advice();
  const std::vector<GoalNumber> goals = goals_in(advice, stage);
  std::vector<Figure> plates;
  for (const GoalNumber number : goals) {
    const Goal& goal = advice.goals[number - 1];
    if (goal.measure.size() > 1 && advice.stages[stage].aim == orders_of(book, goal.measure))
      section.lines.push_back(
          {0, "", "Judge a position by the first of these. A later one only decides between equals."});
    if (!goal.example) continue;
    const Position& example = goal.example->start;
    std::vector<Diagram::Place> zones =
        goal.diagram ? goal.diagram->places_on(example.board()) : std::vector<Diagram::Place>();
    if (zones.empty() && !goal.measure.empty()) continue;
    plates.push_back(
        {.position = example,
         .remark = fmt::format("aim for {}.", goal_in_words(book, number, std::nullopt, example, false)),
         .zones = std::move(zones)});
  }
  // A goal of tests alone is mostly too loose to draw. The last two say where the stage is heading.
  const auto is_drawn = [](const Figure& plate) { return !plate.zones.empty(); };
  if (std::ranges::count_if(plates, is_drawn) >= 2)
    std::erase_if(plates, std::not_fn(is_drawn));
  else
    plates.erase(plates.begin(), plates.end() - std::min<std::ptrdiff_t>(2, std::ssize(plates)));
  const std::size_t shown = std::min(plates.size(), most_plates);
  for (std::size_t number = 0; number < shown; ++number)
    section.plates.push_back(plates[number * plates.size() / shown]);
  if (shown > 1)
    section.lines.push_back(
        {0, "",
         fmt::format("{} of its set-ups follow in playing order. Head for the latest that you can force.",
                     shown == goals.size() ? "All" : "Some")});
}

void add_signs(const EndingBook& book, std::size_t stage, Section& section) {
  if (const std::vector<Quantity>& measure = book.page()->measures[stage]; !measure.empty())
    section.lines.push_back(
        {0, "", fmt::format("While no later stage is in reach, {}.", orders_of(book, measure))});
  section.lines.push_back(how_to_know(book.classifier(), stage, "stage"));
}

}  // namespace

void add_measure(const EndingBook& book, std::span<const Quantity> measure, const std::string& lead,
                 std::vector<RuleLine>& lines) {
  if (measure.empty()) return;
  lines.push_back({0, "", lead});
  for (const Quantity& quantity : measure) {
    const Attribute& attribute = book.attribute(quantity.feature);
    lines.push_back({1, &quantity == measure.data() ? "" : "else",
                     fmt::format("the {} {} ({})", quantity.is_raised ? "larger" : "smaller",
                                 attribute.name(), attribute.order(quantity.is_raised, book.player())),
                     quantity.feature});
  }
}

Section portrait_of_stage(const EndingBook& book, std::size_t stage) {
  const PlayStage& own = book.stages()[stage];
  Section section{.heading = fmt::format("Stage {}: {}", stage + 1, own.title),
                  .lines = {{0, "", capitalised(own.aim) + "."}}};
  book.advice() != nullptr ? add_goals(book, stage, section) : add_signs(book, stage, section);
  if (!own.model) return section;
  section.figures = {{own.model->start, "a model line is " + own.model->text()},
                     {own.model->end(), "the end of that line."}};
  return section;
}

Outline opening_of_page(const EndingBook& book) {
  const std::optional<rules::Verification>& found = book.classifier().verification;
  Outline outline{.title = fmt::format("{}: the stages of the win with {}", book.domain().name(),
                                       describe(book.domain().material(), book.player())),
                  .introduction = fmt::format(
                      "This page is a guide, and proves nothing{}. It has {}, and is for a won position with "
                      "{} to move that takes more than one move to mate, capture or promote. "
                      R"("Iff" means "if, and only if". Distances are in king moves.)",
                      found ? fmt::format(": its rules name the stage rightly in {} of the wins",
                                          percentage(found->examples() - found->errors(), found->examples()))
                            : "",
                      number_of(book.conditions(), "condition"), name_of(book.player())),
                  .steps = method_of(book)};
  for (std::size_t stage = 0; stage < book.stages().size(); ++stage)
    outline.sections.push_back(portrait_of_stage(book, stage));
  return outline;
}

}  // namespace endlore
