// Why a move loses the win or the draw.

#include <fmt/core.h>

#include "explain/books/reasons.hpp"
#include "explain/moves/case.hpp"
#include "explain/moves/laws_text.hpp"
#include "explain/moves/neighbourhood.hpp"
#include "explain/moves/tactics.hpp"
#include "explain/text/prose.hpp"

namespace endlore {
namespace {

/// Only then can a fact about the two positions be the cause.
bool is_worse_by_the_table(const Case& one, Move move) {
  return one.is_in_tables && one.rating(move).value.result() < one.moves.front().value.result();
}

/// The class that a book gives a position, if that is the true one.
std::optional<std::size_t> right_class(const EndingBook& book, const Position& position, Oracle& oracle) {
  const Position seen = book.view_of(position).position;
  const std::size_t label = book.evaluation(seen).label();
  return label == book.true_class(seen, oracle.value(position)) ? std::optional(label) : std::nullopt;
}

/// A sentence on how the positions after two moves differ.
struct Difference {
  std::string text;
  /// It turns on "at least" or "at most", and so teaches little where there is no room to discuss it.
  bool hangs_on_a_bound = false;
};

/// The rule that holds after one move and not after the other, and the condition that makes the difference.
std::optional<Difference> broken_rule(const Case& one, Move wrong, Move right) {
  const Position bad = one.position().after(wrong);
  const Position good = one.position().after(right);
  const WordedBook* const worded = one.books.find(Target::Result, bad);
  if (worded == nullptr || worded != one.books.find(Target::Result, good)) return std::nullopt;
  const EndingBook& book = *worded->chess();
  const std::optional<std::size_t> bad_class = right_class(book, bad, one.oracle);
  if (!bad_class || !right_class(book, good, one.oracle)) return std::nullopt;
  const bool rule_punishes = *bad_class != book.classifier().otherwise;
  const EndingBook::View holding = book.view_of(rule_punishes ? bad : good);
  const EndingBook::View failing = book.view_of(rule_punishes ? good : bad);
  std::string rule;
  for (const Reason& reason : deciding_reasons(*worded, rule_punishes ? bad : good)) {
    if (reason.mention) rule = holding.turned(book.classifier().concepts[*reason.mention].name);
    if (!reason.fact) continue;
    const AttributeTest fact = book.bound(*reason.fact);
    if (fact.attribute->type() == AttributeType::Named || fact.attribute->topic() == Topic::CountedRace ||
        fact.holds_in(failing.position))
      continue;
    return Difference{fmt::format("After {}, {} (the rule {}). After {} that is not so.",
                                  one.name(rule_punishes ? wrong : right), reason.text, rule,
                                  one.name(rule_punishes ? right : wrong)),
                      fact.is_bound()};
  }
  return std::nullopt;
}

/// A fact that holds after the right move and not after the wrong one, and that matters in positions like
/// these. The vocabulary is that of the position, and must outlive the result.
std::optional<AttributeTest> broken_condition(const Case& one, const Vocabulary& vocabulary, Move wrong,
                                              Move right) {
  if (one.position().is_conversion(wrong) || one.position().is_conversion(right)) return std::nullopt;
  const Position bad = one.position().after(wrong);
  const Position good = one.position().after(right);
  const std::optional<Distinction> found =
      Neighbourhood(good, vocabulary, one.oracle)
          .telling_apart({&good, 1}, {&bad, 1}, one.rating(wrong).reached.result(), true);
  return found ? std::optional(found->test) : std::nullopt;
}

std::string harm_of(const Case& one, const RuledMove& rated) {
  if (rated.law != Law::None && rated.value.result() == Result::Win) return how_a_law_draws(one, rated);
  if (one.value.result() == Result::Loss)
    return fmt::format("loses a game that {} would have drawn",
                       one.law == Law::FiftyMoves ? "the fifty-move rule" : "a third repetition");
  if (one.at_stake == Result::Draw) return "loses a drawn position";
  return rated.outcome == Result::Draw ? "lets the win slip to a draw" : "turns a win into a loss";
}

/// For a move that the table has as winning.
void add_what_the_law_spoils(const Case& one, const RuledMove& rated, Explanation& explanation) {
  const Game next = one.game.after(rated.move);
  if (const int left = next.moves_left(one.mover()); rated.law == Law::FiftyMoves && left > 0)
    explanation.append(fmt::format("{} then has {} left for mate, a capture or a pawn move, and needs more.",
                                   name_of(one.mover()), number_of(left, "move")));
  explanation.append("But for that law, the move would still win.");
}

/// Returns whether the answer speaks for itself.
bool add_refutation(const Case& one, Move move, bool shows_lines, Explanation& explanation) {
  const Position after = one.position().after(move);
  const RuledMove& rated = one.rating(move);
  explanation.verdict = Verdict::Incorrect;
  const std::string harm = harm_of(one, rated);
  explanation.open(shows_lines ? fmt::format("{} is incorrect: it {}.", one.name(move), harm)
                               : fmt::format("This {}.", harm));
  if (rated.value.result() == Result::Win) {
    add_what_the_law_spoils(one, rated, explanation);
    return true;
  }
  bool is_plain = true;
  if (!after.has_legal_move() || cannot_mate(after.board())) {
    explanation.append(effects_of(one.position(), move).sentence("It"));
  } else {
    const Ruling replies = one.after(move);
    const Move reply = replies.best();
    const Line line = one.line_from(move);
    const bool is_only =
        replies.moves.size() > 1 && replies.keeping_moves() == 1 && replies.unknown_moves.empty();
    const std::string subject =
        fmt::format("The {}answer is {}", is_only ? "only " : "", to_san(after, reply));
    const std::string sentence = effects_of(after, reply).sentence(subject + ", which");
    explanation.append(sentence.empty() ? subject + "." : sentence);
    if (shows_lines && line.moves.size() > 2)
      explanation.append("Best play is then " + explanation.show({line}) + upshot_of(line, ~one.mover()));
    // A man lost or a mate within two moves needs no further reason.
    const Position soon = line.first(4).end();
    is_plain =
        soon.is_checkmate() || count(soon.board().men(one.mover())) < count(after.board().men(one.mover()));
  }
  return is_plain;
}

Difference difference_between(const Case& one, Move move, Move right) {
  if (!is_worse_by_the_table(one, move)) return {};
  if (const std::optional<Difference> rule = broken_rule(one, move, right)) return *rule;
  const Vocabulary vocabulary(Material(one.position().board()));
  const std::optional<AttributeTest> kept = broken_condition(one, vocabulary, move, right);
  if (!kept) return {};
  return {fmt::format("After {}, {}; after {}, {}.", one.name(move), kept->opposite().say(), one.name(right),
                      kept->say()),
          kept->is_bound() || kept->opposite().is_bound()};
}

}  // namespace

std::string harm_done_by(const Case& one, Move move) {
  if (!is_worse_by_the_table(one, move)) return "";
  const Vocabulary vocabulary(Material(one.position().board()));
  const std::optional<AttributeTest> kept = broken_condition(one, vocabulary, move, one.best());
  return kept && !kept->opposite().is_bound() ? kept->opposite().say() : "";
}

std::string brief_fault_of(const Case& one, Move move) {
  Explanation explanation;
  if (!add_refutation(one, move, false, explanation)) {
    const Difference difference = difference_between(one, move, one.best());
    if (!difference.hangs_on_a_bound) explanation.append(difference.text);
  }
  std::string text;
  for (const Explanation::Sentence& sentence : explanation.paragraphs.front())
    text += (text.empty() ? "" : " ") + sentence.text;
  return text;
}

void add_spoiling_move(const Case& one, Move move, bool shows_lines, Explanation& explanation) {
  const bool is_plain = add_refutation(one, move, shows_lines, explanation);
  const Move right = one.best();
  const int rights = one.keeping_moves();
  const bool is_only = rights == 1 && one.unknown_moves.empty();
  const std::string others = rights == 1   ? ""
                             : rights == 2 ? ", as does " + one.name(one.moves[1].move)
                                           : ", as do " + number_of(rights - 1, "other move");
  explanation.open(fmt::format("{}{} {}{}.", is_only ? "Only " : "", one.name(right),
                               one.at_stake == Result::Draw ? "holds the draw" : "wins", others));
  const MoveEffects effects = effects_of(one.position(), right);
  if ((rights <= 2 || !effects.is_slight) && effects.list != effects_of(one.position(), move).list)
    explanation.append(effects_of(one.position(), right).sentence("It"));
  if (!is_plain) explanation.append(difference_between(one, move, right).text);
}

}  // namespace endlore
