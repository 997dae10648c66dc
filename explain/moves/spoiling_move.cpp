// Why a move loses the win or the draw.

#include <fmt/core.h>

#include "explain/books/reasons.hpp"
#include "explain/moves/case.hpp"
#include "explain/moves/neighbourhood.hpp"
#include "explain/moves/tactics.hpp"
#include "explain/text/prose.hpp"

namespace endlore {
namespace {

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
  const Position bad = one.position.after(wrong);
  const Position good = one.position.after(right);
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
  if (one.position.is_conversion(wrong) || one.position.is_conversion(right)) return std::nullopt;
  const Position bad = one.position.after(wrong);
  const Position good = one.position.after(right);
  const std::optional<Distinction> found =
      Neighbourhood(good, vocabulary, one.oracle)
          .telling_apart({&good, 1}, {&bad, 1}, one.rating(wrong).reached.result(), true);
  return found ? std::optional(found->test) : std::nullopt;
}

/// Returns whether the answer speaks for itself.
bool add_refutation(const Case& one, Move move, bool shows_lines, Explanation& explanation) {
  const Position after = one.position.after(move);
  const Value reached = one.rating(move).reached;
  explanation.verdict = Verdict::Incorrect;
  const std::string harm = one.value.result() == Result::Draw ? "loses a drawn position"
                           : reached == Value::draw()         ? "lets the win slip to a draw"
                                                              : "turns a win into a loss";
  explanation.open(shows_lines ? fmt::format("{} is incorrect: it {}.", one.name(move), harm)
                               : fmt::format("This {}.", harm));
  bool is_plain = true;
  if (!after.has_legal_move() || cannot_mate(after.board())) {
    explanation.append(effects_of(one.position, move).sentence("It"));
  } else {
    const Line line = best_play(one.oracle, one.position, move, reached == Value::draw() ? 6 : 10);
    const Move reply = line.moves[1];
    const std::vector<RatedMove> replies = rated_moves(one.oracle, after);
    const bool is_only = replies.size() > 1 && replies[1].value.result() < reached.result();
    const std::string subject =
        fmt::format("The {}answer is {}", is_only ? "only " : "", to_san(after, reply));
    const std::string sentence = effects_of(after, reply).sentence(subject + ", which");
    explanation.append(sentence.empty() ? subject + "." : sentence);
    if (shows_lines && line.moves.size() > 2)
      explanation.append("Best play is then " + explanation.show({line}));
    // A man lost or a mate within two moves needs no further reason.
    const Position soon =
        Line{one.position,
             {line.moves.begin(), line.moves.begin() + std::min<std::ptrdiff_t>(4, std::ssize(line.moves))}}
            .end();
    is_plain =
        soon.is_checkmate() || count(soon.board().men(one.mover())) < count(after.board().men(one.mover()));
  }
  return is_plain;
}

Difference difference_between(const Case& one, Move move, Move right) {
  if (const std::optional<Difference> rule = broken_rule(one, move, right)) return *rule;
  const Vocabulary vocabulary(Material(one.position.board()));
  const std::optional<AttributeTest> kept = broken_condition(one, vocabulary, move, right);
  if (!kept) return {};
  return {fmt::format("After {}, {}; after {}, {}.", one.name(move), kept->opposite().say(), one.name(right),
                      kept->say()),
          kept->is_bound() || kept->opposite().is_bound()};
}

}  // namespace

std::string harm_done_by(const Case& one, Move move) {
  const Vocabulary vocabulary(Material(one.position.board()));
  const std::optional<AttributeTest> kept =
      broken_condition(one, vocabulary, move, clearest_best_move(one.position, one.moves));
  return kept && !kept->opposite().is_bound() ? kept->opposite().say() : "";
}

std::string brief_fault_of(const Case& one, Move move) {
  Explanation explanation;
  if (!add_refutation(one, move, false, explanation)) {
    const Difference difference = difference_between(one, move, clearest_best_move(one.position, one.moves));
    if (!difference.hangs_on_a_bound) explanation.append(difference.text);
  }
  std::string text;
  for (const Explanation::Sentence& sentence : explanation.paragraphs.front())
    text += (text.empty() ? "" : " ") + sentence.text;
  return text;
}

void add_spoiling_move(const Case& one, Move move, bool shows_lines, Explanation& explanation) {
  const bool is_plain = add_refutation(one, move, shows_lines, explanation);
  const Move right = clearest_best_move(one.position, one.moves);
  const auto rights = std::ranges::count_if(
      one.moves, [&](const RatedMove& rated) { return rated.value.result() == one.value.result(); });
  explanation.open(fmt::format("{} {}{}.", rights == 1 ? "Only " + one.name(right) : one.name(right),
                               one.value == Value::draw() ? "holds the draw" : "wins",
                               rights == 1 ? ""
                                           : fmt::format(", as {} {}", rights == 2 ? "does" : "do",
                                                         number_of(rights - 1, "other move"))));
  const MoveEffects effects = effects_of(one.position, right);
  if ((rights <= 2 || !effects.is_slight) && effects.list != effects_of(one.position, move).list)
    explanation.append(effects_of(one.position, right).sentence("It"));
  if (!is_plain) explanation.append(difference_between(one, move, right).text);
}

}  // namespace endlore
