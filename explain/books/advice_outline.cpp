#include "explain/books/advice_outline.hpp"

#include <fmt/core.h>

#include "explain/books/defence_outline.hpp"
#include "explain/books/goal_words.hpp"
#include "explain/books/stage_outline.hpp"
#include "explain/text/prose.hpp"
#include "induce/endgame/book/ending_book.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

bool has_any(const Advice& advice, bool (*is_so)(const Goal&)) {
  return std::ranges::any_of(advice.goals, is_so);
}

Section fine_print_of(const EndingBook& book) {
  const Advice& advice = *book.advice();
  const std::string_view winner = name_of(book.player());
  const bool varies =
      std::ranges::any_of(advice.goals, [&](const Goal& goal) { return goal.lookahead != advice.lookahead; });
  Section section{.heading = "The fine print", .lines = {}};
  const auto add = [&](const std::string& text) { section.lines.push_back({0, "", text}); };
  add(
      fmt::format("{} with {} {} exactly how {} wins. A goal speaks of the position just after a move of "
                  "{}'s, and a position that meets several counts for the lowest.",
                  number_of(advice.goals.size(), "goal"), number_of(advice.conditions(), "condition"),
                  advice.goals.size() == 1 ? "tells" : "tell", winner, winner));
  add(
      fmt::format("On each move, find the lowest goal that you can force within {} of your own{}, whatever "
                  "the defence. Reaching a lower one on the way counts as well.{} "
                  "Play a move that gets there in the fewest moves; any such move will do. Think afresh on "
                  "the next move.",
                  number_of(advice.lookahead, "move"), varies ? ", or as many as the goal says" : "",
                  has_any(advice, [](const Goal& goal) { return !goal.measure.empty(); })
                      ? " A goal with a measure is a run of goals, one for each set of values: the better "
                        "the values, the lower."
                      : ""));
  return section;
}

void add_conventions(const Advice& advice, Section& section) {
  const auto add = [&](const std::string& text) { section.lines.push_back({0, "", text}); };
  if (has_any(advice, [](const Goal& goal) { return goal.diagram.has_value(); })) {
    add(
        fmt::format("A diagram holds if its men stand in their zones, all in {}. A man whom it does not name "
                    "may be anywhere. "
                    "\"Within a1-c3\" is the rectangle with those corners.{}",
                    advice.material.has_pawns() ? "the position or all in its mirror image"
                                                : "one of the eight ways to turn or mirror the board",
                    has_any(advice, [](const Goal& goal) { return goal.diagram && goal.diagram->slides(); })
                        ? " To try it on another file, shift all men sideways until the pawn is on the "
                          "diagram's file; a man who would fall off stays on the edge."
                        : ""));
  }
  add(R"(A goal's heading is a summary, and its rule decides. "Iff" means "if, and only if". Distances are in king moves, and a man on the edge is 0 from it. )"
      "Where a king is to walk, his own square counts even in check, and he may step onto an undefended "
      "man.");
}

Section goal_zero_of(const EndingBook& book) {
  Section section{.heading = capitalised(goal_title(book, 0)), .lines = {}};
  for (const auto& [material, own] : book.advice()->sequels) {
    const Advice* const inner = own ? own->advice() : nullptr;
    section.lines.push_back(
        {0, "",
         inner == nullptr ? fmt::format("In {0}, wherever `endlore show {0}-{1}` names a move.",
                                        material.name(), name_of(book.target()))
         : inner->goals.empty()
             ? fmt::format("In {}, wherever {} or another such conversion can be forced in {}.",
                           material.name(), inner->is_defence ? "stalemate" : "mate",
                           number_of(inner->lookahead, "move"))
             : fmt::format("In {}, wherever the {} stored in this book names a move. It has {} more.",
                           material.name(), name_of(book.target()),
                           number_of(inner->conditions(), "condition"))});
  }
  if (section.lines.empty())
    section.lines.push_back(
        {0, "", "This comes before every other goal: take it whenever it can be forced."});
  return section;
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
  if (Material(end.board()) != book.domain().material() || end.turn() == book.player()) return std::nullopt;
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

  const std::size_t place = place_of(worded, goal.better.name);
  const rules::Body& body = worded.book().concepts[place].body;
  const bool is_one = body.kind == rules::Body::All && body.items.size() == 1;
  Section section{.heading = capitalised(goal_title(book, number)),
                  .lines = lines_of(worded, is_one ? body.items.front() : body, "iff"),
                  .defined = place};
  if (body.kind == rules::Body::All && body.items.empty() && book.advice()->holding)
    section.lines = {{0, "", "Every position that keeps the holding goal meets it."}};
  add_measure(book, goal.measure, "Its measure: of two such positions, the better has", section.lines);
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
  if (!goal.example || goal.example->start.turn() == book.player() ||
      judge.goal_of(goal.example->start) != number)
    return section;

  // An idea of a defence has its boards in a section of its own.
  if (!goal.aim.empty()) return section;
  const std::optional<GoalNumber> reached = goal_at_the_end(book, *goal.example, judge);
  const std::string outcome = reached && *reached > 0 ? fmt::format(", with goal {} met", *reached) : "";
  section.figures = {{goal.example->start, "this goal is met. Play may go on " + goal.example->text()},
                     {goal.example->end(), fmt::format("the end of that line{}.", outcome)}};
  return section;
}

std::string coverage_of(const AdviceRecord& record) {
  if (record.is_complete()) return fmt::format("all {}", number_of(record.positions, "won position"));
  return fmt::format("{} of the {} ({})", with_commas(record.covered),
                     number_of(record.positions, "won position"),
                     percentage(record.covered, record.positions));
}

std::string summary_of(const EndingBook& book, const AdviceRecord& record) {
  if (book.advice()->is_defence) return summary_of_defence(book, record);
  if (record.covered == 0)
    return fmt::format("The advice names a move in none of the {}.",
                       number_of(record.positions, "won position"));
  std::string text = fmt::format(
      "Proved from {} with {} to move, reflections counted once: against every defence, and with every move "
      "that the advice allows, "
      "goal 0 "
      "comes within {}. Path efficiency against optimal defence is {:.1f}%.",
      coverage_of(record), name_of(book.player()), number_of(record.worst_moves, "move"),
      100 * record.efficiency);
  if (record.keeps_to_fifty_moves()) {
    text += fmt::format(
        " No more than {} pass without a capture or a pawn move, which is within the fifty-move rule.",
        number_of(record.worst_run.value_or(record.worst_moves), "move"));
  } else {
    text += " The fifty-move rule is left out of account.";
  }
  if (record.covered_but_not_won > 0)
    text += fmt::format(
        " It also names a move in {} where there is no win, so it cannot tell whether there is one.",
        number_of(record.covered_but_not_won, "position"));
  if (record.is_complete()) return text;
  text += " In the other wins it names no move.";
  if (record.quiet > 0)
    text += fmt::format(
        " Of the quiet wins, with no check to meet and no capture or promotion to make, it covers {}.",
        percentage(record.quiet_covered, record.quiet));
  if (record.whole_to_depth > 0)
    text += fmt::format(" It covers all that best play wins in up to {}.",
                        number_of(record.whole_to_depth, "move"));
  return text + fmt::format(" It covers none deeper than {}.", number_of(record.deepest_covered, "move"));
}

std::string game_text(std::string_view lead, const Line& line) {
  return paragraph(lead) + fmt::format("  {}\n", to_fen(line.start)) + paragraph(line.text(), "  ");
}

}  // namespace

Outline outline_of_advice(const WordedBook& worded) {
  const EndingBook& book = *worded.chess();
  const Advice& advice = *book.advice();
  const bool is_partial = advice.record && !advice.record->is_complete();
  Outline outline{
      .title = fmt::format("{}: how to win with {}", book.domain().name(),
                           describe(book.domain().material(), book.player())),
      .introduction = fmt::format(
          "This method {}{}.",
          is_partial ? fmt::format("covers {} of the wins, and ",
                                   percentage(advice.record->covered, advice.record->positions))
                     : "",
          advice.stages.empty() ? "is a list of goals" : "has " + number_of(advice.stages.size(), "stage")),
      .steps = method_of(book)};
  for (std::size_t stage = 0; stage < advice.stages.size(); ++stage)
    outline.sections.push_back(portrait_of_stage(book, stage));
  add_fine_print(worded, fine_print_of(book), outline);
  return outline;
}

void add_fine_print(const WordedBook& worded, Section opening, Outline& outline) {
  const EndingBook& book = *worded.chess();
  const Advice& advice = *book.advice();
  add_conventions(advice, opening);
  outline.sections.push_back(std::move(opening));
  if (advice.holding) {
    outline.sections.push_back(
        {.heading = "The holding goal: what every move must keep, unless it reaches goal 0",
         .lines = lines_of(worded, *advice.holding, "iff"),
         .defined = advice.rules.concepts.size()});
  }
  outline.sections.push_back(goal_zero_of(book));
  Judge judge(book);
  for (std::size_t number = 1; number <= advice.goals.size(); ++number)
    outline.sections.push_back(section_for(worded, static_cast<GoalNumber>(number), judge));
  for (const rules::Concept& one : advice.rules.concepts) {
    outline.sections.push_back({.heading = fmt::format("{} ({})", capitalised(one.text), one.name),
                                .lines = lines_of(worded, one.body, "iff"),
                                .defined = place_of(worded, one.name)});
  }
}

Findings findings_of_advice(const EndingBook& book, std::string_view book_name) {
  if (const std::optional<AdviceRecord>& record = book.advice()->record)
    return {.summary = summary_of(book, *record)};
  return {.summary = fmt::format("This {} has no proof as it stands. `endlore verify {} --out FILE` "
                                 "proves or refutes it, and saves it with the proof.",
                                 name_of(book.target()), book_name)};
}

std::string to_text(const EndingBook& book, const Proof& proof, Ink ink) {
  const bool is_defence = book.advice()->is_defence;
  if (const std::optional<Refutation>& refutation = proof.refutation) {
    const std::string board = diagrams({&refutation->line.start, 1}, ink, 2) + "\n";
    if (is_defence) return board + game_text(fault_of_defence(book, *refutation), refutation->line);
    const std::array faults{"that move throws the win away",
                            "a position comes round again, so the game never ends",
                            "after the reply it names no move, although the position is still won"};
    const std::string lead = fmt::format(
        "Refuted. In this won position the advice allows {}, for {}. {} {}:",
        refutation->line.in_san().front(), goal_title(book, refutation->goal),
        refutation->kind == Refutation::Endless ? "By its moves" : "But", faults[refutation->kind]);
    return board + game_text(lead, refutation->line);
  }
  std::string text = paragraph(summary_of(book, proof.record));
  if (proof.longest) text += game_text("A longest game:", *proof.longest);
  if (proof.uncovered)
    text += fmt::format("{} that it misses:\n  {}\n", is_defence ? "A draw" : "One of the quickest wins",
                        to_fen(*proof.uncovered));
  if (proof.not_won)
    text += fmt::format("One that it covers, and is no win:\n  {}\n", to_fen(*proof.not_won));
  return text;
}

}  // namespace endlore
