#include "explain/moves/holding.hpp"

#include <fmt/core.h>

#include "explain/moves/counsel.hpp"
#include "explain/text/prose.hpp"
#include "induce/endgame/advice/play/trial.hpp"

namespace endlore {
namespace {

const EndingBook* defence_for(const Case& one, Color side) {
  const WordedBook* const worded = one.value == Value::draw() ? one.book(Target::Defence, side) : nullptr;
  return worded == nullptr ? nullptr : &worded->chess().value();
}

std::string sentences_of(const DefensiveIdea& idea, Color defender) {
  return fmt::format("The idea for {}: {}. {}.", name_of(defender), idea.title, capitalised(idea.aim));
}

void add_way_in(const Case& one, const EndingBook& book, Move move, Explanation& explanation) {
  Counsel counsel(one, book);
  const std::optional<Aim> advised = counsel.aim(std::nullopt);
  const std::optional<Aim> served = advised ? counsel.aim(move) : std::nullopt;
  if (!advised || advised->plan.goal == 0) return;
  const bool is_served = served && served->plan.goal > 0 && served->plan.length == advised->plan.length;
  const Aim& aim = is_served ? *served : *advised;
  const std::optional<DefensiveIdea> idea = idea_of_goal(book, aim.plan.goal, one.mover() != book.player());
  // A set-up without an idea is a list of tests, which gives no cause.
  if (!idea && !one.cites_books) return;
  const Marks marks = marks_of(aim.shown.line);
  explanation.open(idea ? sentences_of(*idea, one.mover())
                        : fmt::format("{} holds by {}.", name_of(one.mover()), aim.goal),
                   marks);
  if (one.cites_books) explanation.append(fmt::format("That is {}.", aim.title), marks);
  explanation.append(aim.plan.length == 1
                         ? fmt::format("{} sets that up.", one.name(aim.move()))
                         : fmt::format("He can force a safe set-up in {}: {}",
                                       number_of(aim.plan.length, "move"), explanation.show(aim.shown)),
                     marks);
}

void add_set_up(const Case& one, const EndingBook& book, Explanation& explanation) {
  const bool is_swapped = one.mover() == book.player();
  const Position seen = is_swapped ? one.position().with_colors_swapped() : one.position();
  const GoalNumber goal = Judge(book).goal_of(seen);
  const std::optional<DefensiveIdea> idea =
      goal < no_goal ? idea_of_goal(book, goal, is_swapped) : std::nullopt;
  if (!idea) return;
  Line line{.start = one.position()};
  for (const Move move : trial_of(*ForcingSearch::of(book), seen, 2).moves)
    line.moves.push_back(is_swapped ? with_colors_swapped(move) : move);
  explanation.open(sentences_of(*idea, ~one.mover()), {one.position().board().men(~one.mover())});
  if (one.cites_books) explanation.append(fmt::format("That is {}.", goal_title(book, goal, is_swapped)));
  explanation.append(
      fmt::format("Whatever {} tries, {} gets back to a safe set-up within {}, as in {}",
                  name_of(one.mover()), name_of(~one.mover()), number_of(book.advice()->lookahead, "move"),
                  explanation.show({.line = line, .claim = ShownLine::Holding})),
      marks_of(line));
}

}  // namespace

void add_defence(const Case& one, Move move, Explanation& explanation) {
  if (const EndingBook* const own = defence_for(one, one.mover()))
    return add_way_in(one, *own, move, explanation);
  if (const EndingBook* const theirs = defence_for(one, ~one.mover())) add_set_up(one, *theirs, explanation);
}

std::string order_to_hold(const Case& one, Move move) {
  const EndingBook* const book = defence_for(one, one.mover());
  const std::optional<Aim> served = book == nullptr ? std::nullopt : Counsel(one, *book).aim(move);
  const std::optional<DefensiveIdea> idea =
      served ? idea_of_goal(*book, served->plan.goal, one.mover() != book->player()) : std::nullopt;
  return idea ? fmt::format("Aim for {}. {}.", idea->title, capitalised(idea->aim)) : "";
}

}  // namespace endlore
