#include "explain/books/defence_outline.hpp"

#include <fmt/core.h>

#include "explain/books/advice_outline.hpp"
#include "explain/books/goal_words.hpp"
#include "explain/text/prose.hpp"

namespace endlore {
namespace {

/// Shows the first of its goals that has an example. An edit of the book may have left some behind.
Section section_of_idea(const EndingBook& book, const DefensiveIdea& idea) {
  Section section{.heading = capitalised(idea.title), .lines = {{0, "", capitalised(idea.aim) + "."}}};
  Judge judge(book);
  std::vector<std::string> numbers;
  for (GoalNumber number = 1; number <= static_cast<GoalNumber>(book.advice()->goals.size()); ++number) {
    if (idea_of_goal(book, number, false) != idea) continue;
    numbers.push_back(std::to_string(number));
    const Goal& goal = book.advice()->goals[number - 1];
    if (!section.plates.empty() || !goal.example || goal.example->start.turn() == book.player() ||
        judge.goal_of(goal.example->start) > number)
      continue;
    const Position& start = goal.example->start;
    section.plates.push_back(
        {.position = start,
         .remark =
             fmt::format("{} gets nowhere. Play may go {}", name_of(start.turn()), goal.example->text()),
         .zones = goal.diagram ? goal.diagram->places_on(start.board()) : std::vector<Diagram::Place>()});
  }
  section.lines.push_back(
      {0, "",
       fmt::format("{} {} below {} exactly where this holds.", numbers.size() == 1 ? "Goal" : "Goals",
                   listed(numbers, "and"), numbers.size() == 1 ? "says" : "say")});
  return section;
}

Section how_to_hold(const EndingBook& book) {
  const Advice& defence = *book.advice();
  return {
      .heading = "The fine print",
      .lines = {
          {0, "",
           fmt::format(
               "{0} with {1} {2} exactly how {3} holds. A goal speaks of the position just after a move of "
               "{3}'s, and a position that meets several counts for the lowest.",
               number_of(defence.goals.size(), "goal"), number_of(defence.conditions(), "condition"),
               defence.goals.size() == 1 ? "tells" : "tell", name_of(book.player()))},
          {0, "",
           fmt::format(
               "On each move, meet a goal if you can. If you cannot, force one in as few moves of your own "
               "as "
               "you can, whatever the attack, and in no more than {}. Of those that are equally near, "
               "take the lowest; any move that gets there will do. Think afresh on the next move.",
               defence.lookahead)}}};
}

}  // namespace

Outline outline_of_defence(const WordedBook& worded) {
  const EndingBook& book = *worded.chess();
  const Advice& defence = *book.advice();
  Outline outline{.title = fmt::format("{}: how to hold the draw with {}", book.domain().name(),
                                       describe(defence.material, book.player())),
                  .introduction = fmt::format(
                      "This defence {}is a list of set-ups. Take one up, and go back to one whenever you are "
                      "driven out.{}",
                      defence.record && !defence.record->is_complete()
                          ? fmt::format("covers {} of the draws, and ",
                                        percentage(defence.record->covered, defence.record->positions))
                          : "",
                      defence.record ? fmt::format(" That never takes more than {}.",
                                                   number_of(defence.lookahead, "move"))
                                     : "")};
  std::vector<DefensiveIdea> ideas;
  for (GoalNumber number = 1; number <= static_cast<GoalNumber>(defence.goals.size()); ++number) {
    const std::optional<DefensiveIdea> idea = idea_of_goal(book, number, false);
    if (!idea || std::ranges::count(ideas, *idea) > 0) continue;
    ideas.push_back(*idea);
    outline.steps.push_back(capitalised(idea->aim) + ".");
    outline.sections.push_back(section_of_idea(book, *idea));
  }
  add_fine_print(worded, how_to_hold(book), outline);
  return outline;
}

std::string summary_of_defence(const EndingBook& book, const AdviceRecord& record) {
  const std::string draws = number_of(record.positions, "drawn position");
  std::string text = fmt::format(
      "Proved wherever it names a move: with every move that it allows, against every attack and for ever, "
      "{0} is "
      "never mated. It covers {1} with {0} to move, reflections counted once.",
      name_of(book.player()),
      record.is_complete() ? "all " + draws
                           : fmt::format("{} of the {} ({})", with_commas(record.covered), draws,
                                         percentage(record.covered, record.positions)));
  if (record.is_complete() || record.quiet == 0) return text;
  return text +
         fmt::format(
             " In the others it names no move. Of the quiet draws, with no check to meet and no capture or "
             "promotion to make, it covers {}.",
             percentage(record.quiet_covered, record.quiet));
}

std::string fault_of_defence(const EndingBook& book, const Refutation& refutation) {
  return fmt::format("Refuted. In this position the defence allows {}, for {}. But {}:",
                     refutation.line.in_san().front(), goal_title(book, refutation.goal),
                     refutation.kind == Refutation::Spoils ? "that move loses a drawn game"
                     : refutation.kind == Refutation::Lost ? "the position is lost already"
                                                           : "after the reply it names no move");
}

}  // namespace endlore
