#include "explain/moves/explainer.hpp"

#include <fmt/core.h>

#include <utility>

#include "explain/moves/holding.hpp"
#include "explain/moves/laws_text.hpp"
#include "explain/moves/textbook.hpp"
#include "explain/text/prose.hpp"

namespace endlore {
namespace {

std::string remark_on_missing_table(const Case& one) {
  if (one.is_in_tables) return "";
  const std::string cause = one.referee.source_of(one.position()) != Referee::TooManyMen
                                ? "The tables leave castling out"
                                : "No table at hand has so many men";
  return cause + (one.unknown_moves.empty()
                      ? ", but the moves decide."
                      : fmt::format(", so {} of the {} moves {} no value.", one.unknown_moves.size(),
                                    one.unknown_moves.size() + one.moves.size(),
                                    one.unknown_moves.size() == 1 ? "has" : "have"));
}

}  // namespace

bool puts_in_zugzwang(const Case& one, Move move) {
  const Position after = one.position().after(move);
  return !after.in_check() && after.has_legal_move() && one.value.result() == Result::Win &&
         one.referee.has(after) && one.oracle.value(after.passed()).result() != Result::Win;
}

Explanation Explainer::explain(const Game& game, std::optional<Move> move, bool cites_books) {
  const Position& position = game.position();
  if (referee_.source_of(position) == Referee::SyzygyResults)
    throw EnvironmentError("the Syzygy files have only the result of " + Material(position.board()).name() +
                           ", and an explanation needs its .rtbz file too");
  Case one = case_of(game);
  one.cites_books = cites_books;
  if (move) require_known(one, *move);
  Explanation explanation{.value = one.value, .metric = one.metric, .outcome = one.result, .law = one.law};
  explanation.open(headline_of(one) + ".");
  explanation.append(remarks_on_laws(one));
  if (one.moves.empty()) return explanation;
  // Of the moves that draw, that of a textbook's plan is the one to learn.
  const Move best = one.value == Value::draw() ? textbook_hint(one).move : one.best();
  explanation.best = best;
  explanation.append(remark_on_missing_table(one));
  if (move && !one.keeps(one.rating(*move))) {
    add_spoiling_move(one, *move, true, explanation);
  } else {
    add_sound_move(one, move || best == one.best() ? move : best, true, explanation);
  }
  if (!move) explanation.verdict.reset();

  // The tables and the books know nothing of the laws, and would give grounds for a win that is not there.
  if (one.is_in_tables && one.at_stake == one.value.result()) {
    std::vector<Explanation::Paragraph>& paragraphs = explanation.paragraphs;
    const auto on_the_move = std::ssize(paragraphs);
    const Move sound = move && one.keeps(one.rating(*move)) ? *move : best;
    add_theory(one, sound, explanation);
    const bool has_plan = std::ssize(paragraphs) > on_the_move;
    add_grounds(one, explanation);
    if (!has_plan || cites_books) add_defence(one, sound, explanation);
    add_book_reasons(one, explanation);
    std::rotate(paragraphs.begin() + 1, paragraphs.begin() + on_the_move, paragraphs.end());
  }
  std::erase_if(explanation.paragraphs,
                [](const Explanation::Paragraph& paragraph) { return paragraph.empty(); });
  return explanation;
}

Case Explainer::case_of(const Game& game, Metric pace) {
  try {
    return {referee_, game, pace, books_};
  } catch (const BeyondTables&) {
    referee_.require_few_enough_men(game.position());
    if (referee_.source_of(game.position()) == Referee::Castling) require_no_castling(game.position());
    throw;
  }
}

void require_known(const Case& one, Move move) {
  if (std::ranges::count(one.unknown_moves, move) > 0)
    throw InputError(fmt::format("{} cannot be judged, since {} after it. {} wins", one.name(move),
                                 one.referee.why_not(one.position()), one.name(one.best())));
}

std::string fault_of(const Case& one, Move move) {
  Explanation explanation;
  add_spoiling_move(one, move, false, explanation);
  return explanation.in_one_line();
}

std::vector<std::string> Explanation::names_used() const {
  std::vector<std::string> names = theory;
  for (const Idea idea : ideas) names.emplace_back(name_of(idea));
  return names;
}

Bitboard Explanation::squares() const {
  Bitboard all = 0;
  for (const Paragraph& paragraph : paragraphs) {
    for (const Sentence& sentence : paragraph) all |= sentence.marks.squares;
  }
  return all;
}

std::string Explanation::in_one_line() const {
  std::string text;
  for (const Paragraph& paragraph : paragraphs) {
    for (const Sentence& sentence : paragraph) text += (text.empty() ? "" : " ") + sentence.text;
  }
  return text;
}

std::string to_text(const Explanation& explanation) {
  std::string text;
  for (const Explanation::Paragraph& sentences : explanation.paragraphs) {
    if (!text.empty()) text += "\n";
    std::string line;
    for (auto sentence = sentences.begin(); sentence != sentences.end(); ++sentence) {
      line += (line.empty() ? "" : " ") + sentence->text;
      if (sentence + 1 == sentences.end() || !sentence[1].runs_on)
        text += paragraph(std::exchange(line, {}),
                          std::string(2 * static_cast<std::size_t>(sentence->depth), ' '));
    }
  }
  return text;
}

}  // namespace endlore
