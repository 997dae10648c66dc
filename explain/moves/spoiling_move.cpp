// Why a move loses the win or the draw.

#include <fmt/core.h>

#include "explain/moves/beyond_tables.hpp"
#include "explain/moves/case.hpp"
#include "explain/moves/laws_text.hpp"
#include "explain/moves/narration.hpp"
#include "explain/moves/placement.hpp"
#include "explain/moves/tactics.hpp"
#include "explain/moves/textbook.hpp"
#include "explain/text/prose.hpp"

namespace endlore {
namespace {

/// Only then can a fact about the two positions be the cause.
bool is_worse_by_the_table(const Case& one, Move move) {
  return one.is_in_tables && one.rating(move).value.result() < one.moves.front().value.result();
}

std::string harm_of(const Case& one, const RuledMove& rated) {
  if (rated.law != Law::None && rated.value.result() == Result::Win) return how_a_law_draws(one, rated);
  if (one.value.result() == Result::Loss)
    return fmt::format("loses a game that {} would have drawn",
                       one.law == Law::FiftyMoves ? "the fifty-move rule" : "a third repetition");
  return harm_between(one.at_stake, rated.outcome);
}

/// For a move that the table has as winning.
void add_what_the_law_spoils(const Case& one, const RuledMove& rated, Explanation& explanation) {
  const Game next = one.game.after(rated.move);
  if (const int left = next.moves_left(one.mover()); rated.law == Law::FiftyMoves && left > 0)
    explanation.append(fmt::format("{} then has {} left for mate, a capture or a pawn move, and needs more.",
                                   name_of(one.mover()), number_of(left, "move")),
                       marks_of(rated.move));
  explanation.append("But for that law, the move would still win.", marks_of(rated.move));
}

void add_refutation(const Case& one, Move move, bool shows_lines, Explanation& explanation) {
  const RuledMove& rated = one.rating(move);
  explanation.verdict = Verdict::Incorrect;
  const std::string harm = harm_of(one, rated);
  explanation.open(shows_lines ? fmt::format("{} is incorrect: it {}.", one.name(move), harm)
                               : fmt::format("This {}.", harm),
                   marks_of(move));
  if (rated.value.result() == Result::Win) return add_what_the_law_spoils(one, rated, explanation);
  const bool has_cause = tell_reply(one, move, explanation);
  if (!shows_lines) return;
  const Line line = one.line_from(move);
  const std::string upshot = upshot_of(line, ~one.mover());
  const bool has_shown_the_draw =
      has_cause && rated.value == Value::draw() && (upshot.empty() || explanation.uses(Idea::Stalemate));
  if (line.moves.size() > 2 && !has_shown_the_draw)
    explanation.append("Best play is then " + explanation.show({line}) + upshot, marks_of(line));
}

/// Where the man that has gone astray should stand.
void add_right_place(const Case& one, Move wrong, Explanation& explanation) {
  if (one.position().is_conversion(wrong)) return;
  const auto right = std::ranges::find_if(one.moves, [&](const RuledMove& rated) {
    return one.keeps(rated) && rated.move.from == wrong.from && !one.position().is_conversion(rated.move);
  });
  const Square place = right == one.moves.end() ? wrong.from : right->move.to;
  if (const auto remark =
          remark_on_zone(one.oracle, one.position().after(wrong), wrong.to, place, one.at_stake))
    explanation.append(remark->text, remark->marks);
}

}  // namespace

std::string brief_fault_of(const Case& one, Move move) {
  Explanation explanation;
  add_refutation(one, move, false, explanation);
  return explanation.in_one_line();
}

void add_spoiling_move(const Case& one, Move move, bool shows_lines, Explanation& explanation) {
  add_refutation(one, move, shows_lines, explanation);
  const Move right = one.best();
  const int rights = one.keeping_moves();
  const bool is_only = rights == 1 && one.unknown_moves.empty();
  const std::string others = rights == 1   ? ""
                             : rights == 2 ? ", as does " + one.name(one.moves[1].move)
                                           : ", as do " + number_of(rights - 1, "other move");
  explanation.open(fmt::format("{}{} {}{}.", is_only ? "Only " : "", one.name(right),
                               one.at_stake == Result::Draw ? "holds the draw" : "wins", others),
                   marks_of(right));
  // Where a man was simply left to be taken, any other move would do.
  const bool is_oversight = !explanation.causes.empty() && is_plain(explanation.causes.front().idea);
  if (!is_oversight || rights <= 2)
    tell_purpose(one, right, rights == 1 ? "It" : one.name(right), move, explanation);
  if (!is_worse_by_the_table(one, move) || is_oversight) return;
  if (shows_lines) add_right_place(one, move, explanation);
  if (one.cites_books) explanation.append(rule_broken_by(one, move), marks_of(move));
  add_missed_theory(one, move, explanation);
}

}  // namespace endlore
