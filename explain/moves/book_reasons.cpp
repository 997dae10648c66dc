// What the books say of a position, for a reader who asks for their reasoning.
#include <fmt/core.h>

#include "explain/books/reasons.hpp"
#include "explain/moves/case.hpp"
#include "explain/text/prose.hpp"

namespace endlore {
namespace {

void add_reasons(const WordedBook& worded, const Position& position, Explanation& explanation) {
  for (const Reason& reason : grounds_for_class(worded, position))
    explanation.paragraphs.back().push_back({reason.depth + 1, reason.in_full(), {reason.squares}});
}

void add_result(const Case& one, const WordedBook& worded, Explanation& explanation) {
  const EndingBook& book = *worded.chess();
  const EndingBook::View view = book.view_of(one.position());
  const std::size_t label =
      book.exception_for(view.position).value_or(book.evaluation(view.position).label());
  if (label != book.true_class(view.position, one.value))
    return explanation.open(fmt::format("The rules of {} are wrong here: they say that {}.",
                                        book.domain().name(),
                                        view.turned(book.classifier().classes[label].text)));
  explanation.open(fmt::format("Why, by the rules of {}:", book.domain().name()));
  add_reasons(worded, one.position(), explanation);
}

void offer_a_book(const Case& one, Explanation& explanation) {
  const Position& position = one.position();
  if (cannot_mate(position.board()) || position.setup().en_passant ||
      (count(position.board().occupied()) > most_men_solved_unasked &&
       one.referee.source_of(position) != Referee::Stored) ||
      std::ranges::any_of(colors, [&](Color side) { return one.book(Target::Advice, side) != nullptr; }))
    return;
  explanation.open(fmt::format(
      "There is no book for {0}. `endlore learn {0} --out FILE` learns one, for use with --book FILE.",
      Material(position.board()).name()));
}

/// By a page's rules, unless the advice itself has told it.
void add_stage(const Case& one, Explanation& explanation) {
  if (one.value.result() != Result::Win || one.value.moves().count == 1 || explanation.stage) return;
  const WordedBook* const worded = one.book(Target::Stages, one.mover());
  if (worded == nullptr) return;
  const EndingBook& book = *worded->chess();
  const EndingBook::View view = book.view_of(one.position());
  const std::size_t label = book.evaluation(view.position).label();
  explanation.stage = stage_in_words(book, label, view.is_swapped);
  if (!explanation.phase) explanation.phase = explanation.stage->number;
  if (!one.cites_books && !explanation.causes.empty()) return;
  explanation.open(
      fmt::format("By the look of it, this is stage {} of {}, {}. {}.", label + 1, book.stages().size(),
                  explanation.stage->title, capitalised(explanation.stage->aim)),
      {one.position().board().occupied()});
  if (!one.cites_books || label == book.classifier().otherwise) return;
  explanation.append("The signs of it:");
  add_reasons(*worded, one.position(), explanation);
}

void add_phase(const Case& one, Explanation& explanation) {
  if (one.value == Value::draw() || one.metric != Metric::Dtc) return;
  const WordedBook* const worded = one.books.find(Target::Phase, one.position(), one.winner());
  if (worded == nullptr || one.value.moves().count == 0) return;
  const EndingBook& book = *worded->chess();
  const std::size_t number = phase_at(book.phases(), one.value.moves());
  const Phase& phase = book.phases()[number];
  explanation.phase = static_cast<int>(number) + 1;
  if (!one.cites_books) return;
  explanation.open(
      fmt::format("This is phase {} of {}, that of the wins with {} to mate, capture or promotion.",
                  number + 1, book.phases().size(),
                  phase.shallowest == phase.deepest
                      ? number_of(phase.deepest.count, "move")
                      : fmt::format("{} {} {} moves", phase.shallowest.count,
                                    phase.deepest.count == phase.shallowest.count + 1 ? "or" : "to",
                                    phase.deepest.count)));
  if (one.mover() != one.winner()) return;
  const EndingBook::View view = book.view_of(one.position());
  if (const std::size_t label = book.evaluation(view.position).label(); label != number)
    return explanation.append(
        fmt::format("Only the table shows that: the rules take it for phase {}.", label + 1));
  if (number == book.classifier().otherwise) return explanation.append("It has the marks of no other phase.");
  explanation.append("The signs of it:");
  add_reasons(*worded, one.position(), explanation);
}

/// The class that a book gives a position, if that is the true one.
std::optional<std::size_t> right_class(const EndingBook& book, const Position& position, Oracle& oracle) {
  const Position seen = book.view_of(position).position;
  const std::size_t label = book.evaluation(seen).label();
  return label == book.true_class(seen, oracle.value(position)) ? std::optional(label) : std::nullopt;
}

}  // namespace

void add_book_reasons(const Case& one, Explanation& explanation) {
  if (one.cites_books) {
    const WordedBook* const book = one.books.find(Target::Result, one.position());
    book != nullptr ? add_result(one, *book, explanation) : offer_a_book(one, explanation);
  }
  add_phase(one, explanation);
  add_stage(one, explanation);
}

std::string rule_broken_by(const Case& one, Move wrong) {
  const Move right = one.best();
  const Position bad = one.position().after(wrong);
  const Position good = one.position().after(right);
  const WordedBook* const worded = one.books.find(Target::Result, bad);
  if (worded == nullptr || worded != one.books.find(Target::Result, good)) return "";
  const EndingBook& book = *worded->chess();
  const std::optional<std::size_t> bad_class = right_class(book, bad, one.oracle);
  if (!bad_class || !right_class(book, good, one.oracle)) return "";
  const bool rule_punishes = *bad_class != book.classifier().otherwise;
  const EndingBook::View holding = book.view_of(rule_punishes ? bad : good);
  const EndingBook::View failing = book.view_of(rule_punishes ? good : bad);
  std::string rule;
  for (const Reason& reason : deciding_reasons(*worded, rule_punishes ? bad : good)) {
    if (reason.mention) rule = holding.turned(book.classifier().concepts[*reason.mention].name);
    if (!reason.fact) continue;
    const AttributeTest fact = book.bound(*reason.fact);
    if (fact.attribute->type() == AttributeType::Named || fact.attribute->remit() == Remit::Retired ||
        fact.holds_in(failing.position))
      continue;
    return fmt::format("After {}, {} (the rule {}). After {} that is not so.",
                       one.name(rule_punishes ? wrong : right), reason.text, rule,
                       one.name(rule_punishes ? right : wrong));
  }
  return "";
}

}  // namespace endlore
