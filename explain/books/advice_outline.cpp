#include "explain/books/advice_outline.hpp"

#include <fmt/core.h>

#include "attributes/stored_text.hpp"
#include "explain/text/prose.hpp"
#include "induce/endgame/book/ending_book.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

std::string goal_zero(const EndingBook& book) {
  std::vector<std::string> endings;
  for (const Material next : book.advice()->next_endings)
    endings.push_back((book.winner() == White ? next : next.with_colors_swapped()).name());
  if (endings.empty()) return "mate";
  return fmt::format("mate, or a conversion into a win of {}", listed(endings, "or"));
}

std::string introduction_of(const EndingBook& book) {
  const Advice& advice = *book.advice();
  const bool varies =
      std::ranges::any_of(advice.goals, [&](const Goal& goal) { return goal.lookahead != advice.lookahead; });
  return fmt::format(
      "{0} with {1} {2} how {3} wins. On each move, find the lowest goal that you can force within {4}{5}, "
      "counting any lower one as well, and play the quickest way there. A goal speaks of the position after "
      R"({3}'s move. "Iff" means "if, and only if". Distances are in king moves.)",
      number_of(advice.goals.size(), "goal"), number_of(book.advice()->conditions(), "condition"),
      advice.goals.size() == 1 ? "tells" : "tell", name_of(book.winner()),
      number_of(advice.lookahead, "move"), varies ? ", or as many as the goal says" : "");
}

std::vector<std::string> constraints_of(const EndingBook& book, const MoveConstraints& moves) {
  std::vector<std::string> sentences;
  std::vector<std::string> men;
  men.reserve(moves.men.size());
  for (const Role man : moves.men) men.push_back(fmt::format("the {}", name_of(man)));
  if (!men.empty()) sentences.push_back("is by " + listed(men, "or"));
  for (const auto [kind, feature] : moves.changes) {
    sentences.push_back(fmt::format("{} the answer to \"{}\" ({})",
                                    std::array{"lowers", "raises", "does not raise", "does not lower"}[kind],
                                    book.attribute(feature).question(), book.attribute(feature).name()));
  }
  return sentences;
}

/// What the last position of a line has reached, if that is lower than the goal at its start.
std::optional<GoalNumber> goal_at_the_end(const EndingBook& book, const Line& line, Judge& judge) {
  const Position end = line.end();
  if (Material(end.board()) != book.domain().material() || end.turn() == book.winner()) return std::nullopt;
  const GoalNumber goal = judge.goal_of(end);
  return goal < no_goal ? std::optional(goal) : std::nullopt;
}

std::size_t place_of(const WordedBook& worded, const std::string& name) {
  const std::vector<rules::Concept>& concepts = worded.book().concepts;
  return std::ranges::find(concepts, name, &rules::Concept::name) - concepts.begin();
}

Section section_for(const WordedBook& worded, GoalNumber number, Judge& judge) {
  const EndingBook& book = *worded.chess();
  const Goal& goal = book.advice()->goals[number - 1];

  Section section{.heading = capitalised(goal_title(book, number).in_full()),
                  .lines = lines_of(worded, goal.better.body, "iff"),
                  .defined = place_of(worded, goal.better.name)};
  if (goal.holding) {
    section.lines.push_back({0, "", "After each move on the way, and at the end,"});
    std::ranges::copy(lines_of(worded, *goal.holding, "hold"), std::back_inserter(section.lines));
  }
  if (!goal.moves.empty())
    section.lines.push_back(
        {0, "", fmt::format("Each move {}.", listed(constraints_of(book, goal.moves), "and"))});
  if (goal.lookahead != book.advice()->lookahead)
    section.lines.push_back({0, "", fmt::format("Look {} ahead.", number_of(goal.lookahead, "move"))});
  // An edit of the book may have left its example behind.
  if (!goal.example || goal.example->start.turn() == book.winner() ||
      judge.goal_of(goal.example->start) != number)
    return section;

  const std::optional<GoalNumber> reached = goal_at_the_end(book, *goal.example, judge);
  const std::string outcome = reached && *reached > 0 ? fmt::format(", with goal {} met", *reached) : "";
  section.figures = {{goal.example->start, "this goal is met. Play may go on " + goal.example->text()},
                     {goal.example->end(), fmt::format("the end of that line{}.", outcome)}};
  return section;
}

std::string coverage_of(const AdviceRecord& record) {
  if (record.is_complete()) return fmt::format("all {}", number_of(record.wins, "won position"));
  return fmt::format("{} of the {} ({})", with_commas(record.covered), number_of(record.wins, "won position"),
                     percentage(record.covered, record.wins));
}

std::string summary_of(const EndingBook& book, const AdviceRecord& record) {
  if (record.covered == 0)
    return fmt::format("The advice names a move in none of the {}.", number_of(record.wins, "won position"));
  std::string text = fmt::format(
      "Proved from {} with {} to move: against every defence, and with every move that the advice allows, "
      "goal 0 "
      "comes within {}. Path efficiency against optimal defence is {:.1f}%.",
      coverage_of(record), name_of(book.winner()), number_of(record.worst_moves, "move"),
      100 * record.efficiency);
  if (record.worst_moves > fifty_move_limit.count / 2 && !book.domain().material().has_pawns())
    text += " The fifty-move rule is left out of account.";
  if (record.covered_but_not_won > 0)
    text += fmt::format(
        " It also names a move in {} where there is no win, so it cannot tell whether there is one.",
        number_of(record.covered_but_not_won, "position"));
  if (record.is_complete()) return text;
  text += " In the other wins it names no move.";
  if (record.whole_to_depth > 0)
    text += fmt::format(" It covers all that best play wins in up to {}.",
                        number_of(record.whole_to_depth, "move"));
  return text + fmt::format(" It covers none deeper than {}.", number_of(record.deepest_covered, "move"));
}

std::string game_text(std::string_view lead, const Line& line) {
  return paragraph(lead) + fmt::format("  {}\n", to_fen(line.start)) + paragraph(line.text(), "  ");
}

}  // namespace

std::string GoalTitle::in_full() const {
  return number == 0 ? "goal 0: " + title.text
                     : fmt::format("goal {} ({}): {}", number, title.name, title.text);
}

std::string GoalTitle::for_players() const {
  if (number > 0) return "a position in which " + title.text;
  return is_only_mate ? "mate" : "mate, or a capture or a promotion that wins";
}

GoalTitle goal_title(const EndingBook& book, GoalNumber goal, bool is_swapped) {
  if (goal == 0) return {0, {"", goal_zero(book)}, book.advice()->next_endings.empty()};
  const rules::Concept& better = book.advice()->goals[goal - 1].better;
  if (!is_swapped) return {goal, {better.name, better.text}};
  return {goal, {with_colors_swapped(better.name), with_colors_swapped(better.text)}};
}

Outline outline_of_advice(const WordedBook& worded) {
  const EndingBook& book = *worded.chess();
  const Advice& advice = *book.advice();

  Outline outline{.title = fmt::format("{}: how to win with {}", book.domain().name(),
                                       describe(book.domain().material(), book.winner())),
                  .introduction = introduction_of(book)};
  if (advice.holding) {
    outline.sections.push_back(
        {.heading = "The holding goal: what every move must keep, unless it reaches goal 0",
         .lines = lines_of(worded, *advice.holding, "iff"),
         .defined = advice.rules.concepts.size()});
  }
  outline.sections.push_back({.heading = capitalised(goal_title(book, 0).in_full()), .lines = {}});
  for (const Material next : advice.next_endings)
    outline.sections.back().lines.push_back(
        {0, "", fmt::format("`endlore show {}-advice` goes on from there.", next.name())});
  Judge judge(book);
  for (std::size_t number = 1; number <= advice.goals.size(); ++number)
    outline.sections.push_back(section_for(worded, static_cast<GoalNumber>(number), judge));
  for (const rules::Concept& one : advice.rules.concepts) {
    outline.sections.push_back({.heading = fmt::format("{} ({})", capitalised(one.text), one.name),
                                .lines = lines_of(worded, one.body, "iff"),
                                .defined = place_of(worded, one.name)});
  }
  return outline;
}

Findings findings_of_advice(const EndingBook& book, std::string_view book_name) {
  if (const std::optional<AdviceRecord>& record = book.advice()->record)
    return {.summary = summary_of(book, *record)};
  return {.summary = fmt::format("This advice has no proof as it stands. `endlore verify {} --out FILE` "
                                 "proves or refutes it, and saves it with the proof.",
                                 book_name)};
}

std::string to_text(const EndingBook& book, const Proof& proof, Ink ink) {
  if (const std::optional<Refutation>& refutation = proof.refutation) {
    const std::array faults{"that move throws the win away",
                            "a position comes round again, so the game never ends",
                            "after the reply it names no move, although the position is still won"};
    const std::string lead = fmt::format(
        "Refuted. In this won position the advice allows {}, for {}. {} {}:",
        refutation->line.in_san().front(), goal_title(book, refutation->goal).in_full(),
        refutation->kind == Refutation::Endless ? "By its moves" : "But", faults[refutation->kind]);
    return diagrams({&refutation->line.start, 1}, ink, 2) + "\n" + game_text(lead, refutation->line);
  }
  std::string text = paragraph(summary_of(book, proof.record));
  if (proof.longest) text += game_text("A longest game:", *proof.longest);
  if (proof.uncovered)
    text += fmt::format("One of the quickest wins that it misses:\n  {}\n", to_fen(*proof.uncovered));
  if (proof.not_won)
    text += fmt::format("One that it covers, and is no win:\n  {}\n", to_fen(*proof.not_won));
  return text;
}

}  // namespace endlore
