#include "explain/moves/explainer.hpp"

#include <fmt/core.h>

#include "explain/moves/laws_text.hpp"
#include "explain/text/prose.hpp"

namespace endlore {
namespace {

std::string remark_on_missing_table(const Case& one) {
  if (one.is_in_tables) return "";
  const std::string cause = count(one.position().board().occupied()) <= most_men_in_a_table
                                ? "The tables leave castling out"
                                : "No table has so many men";
  return cause + (one.unknown_moves.empty()
                      ? ", but the moves decide."
                      : fmt::format(", so {} of the {} moves {} no value.", one.unknown_moves.size(),
                                    one.unknown_moves.size() + one.moves.size(),
                                    one.unknown_moves.size() == 1 ? "has" : "have"));
}

void offer_a_book(const Case& one, Explanation& explanation) {
  const Position& position = one.position();
  if (!one.is_in_tables || cannot_mate(position.board()) || position.setup().en_passant ||
      count(position.board().occupied()) > most_men_in_a_table ||
      one.books.find(Target::Result, position) != nullptr ||
      std::ranges::any_of(colors, [&](Color side) { return one.book(Target::Advice, side) != nullptr; }))
    return;
  explanation.open(fmt::format(
      "There is no book for {0}. `endlore learn {0} --out FILE` learns one, for use with --book FILE.",
      Material(position.board()).name()));
}

}  // namespace

std::string outcome_of(const Position& position, Result result) {
  if (result == Result::Draw) return "it is a draw";
  return fmt::format("{} wins", name_of(result == Result::Win ? position.turn() : ~position.turn()));
}

bool puts_in_zugzwang(const Case& one, Move move) {
  const Position after = one.position().after(move);
  return !after.in_check() && after.has_legal_move() && one.value.result() == Result::Win &&
         one.referee.has(after) && one.oracle.value(after.passed()).result() != Result::Win;
}

Explanation Explainer::explain(const Game& game, std::optional<Move> move) {
  const Position& position = game.position();
  if (referee_.source_of(position) == Referee::SyzygyResults)
    throw EnvironmentError("the Syzygy files have only the result of " + Material(position.board()).name() +
                           ", and an explanation needs its .rtbz file too");
  const Case one = case_of(game);
  if (move) require_known(one, *move);
  Explanation explanation{.value = one.value, .metric = one.metric, .outcome = one.result, .law = one.law};
  explanation.open(headline_of(one) + ".");
  explanation.append(remarks_on_laws(one));
  if (one.moves.empty()) return explanation;
  explanation.best = one.best();
  explanation.append(remark_on_missing_table(one));
  // The books know nothing of the laws, and would give grounds for a win that is not there.
  if (one.is_in_tables && one.at_stake == one.value.result()) {
    add_grounds(one, explanation);
    add_phase(one, explanation);
  }
  if (move && !one.keeps(one.rating(*move))) {
    add_spoiling_move(one, *move, true, explanation);
  } else {
    add_sound_move(one, move, true, explanation);
  }
  if (!move) explanation.verdict.reset();
  offer_a_book(one, explanation);
  return explanation;
}

Case Explainer::case_of(const Game& game, Metric pace) {
  try {
    return {referee_, game, pace, books_};
  } catch (const BeyondTables&) {
    const Referee::Source source = referee_.source_of(game.position());
    if (source == Referee::TooManyMen) require_solvable(Material(game.position().board()));
    if (source == Referee::Castling) require_no_castling(game.position());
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
  std::string text;
  for (const Explanation::Paragraph& paragraph : explanation.paragraphs) {
    for (const Explanation::Sentence& sentence : paragraph) text += sentence.text + " ";
  }
  return text;
}

std::string to_text(const Explanation& explanation) {
  std::string text;
  for (const Explanation::Paragraph& sentences : explanation.paragraphs) {
    if (!text.empty()) text += "\n";
    for (const auto& [depth, words, squares] : sentences)
      text += paragraph(words, std::string(2 * static_cast<std::size_t>(depth), ' '));
  }
  return text;
}

}  // namespace endlore
