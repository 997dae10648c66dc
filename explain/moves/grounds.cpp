// Why a position has its result and its phase.

#include <fmt/core.h>

#include "explain/books/reasons.hpp"
#include "explain/moves/case.hpp"
#include "explain/moves/neighbourhood.hpp"
#include "explain/text/prose.hpp"

namespace endlore {
namespace {

void add_reasons(const WordedBook& worded, const Position& position, Explanation& explanation) {
  for (const Reason& reason : grounds_for_class(worded, position)) {
    explanation.squares |= reason.squares;
    explanation.paragraphs.back().push_back({reason.depth + 1, reason.in_full(), reason.squares});
  }
}

/// Whether a rule gave the result, and not just the lack of one.
bool add_book_grounds(const Case& one, const WordedBook& worded, Explanation& explanation) {
  const EndingBook& book = *worded.chess();
  const EndingBook::View view = book.view_of(one.position());
  const std::size_t label =
      book.exception_for(view.position).value_or(book.evaluation(view.position).label());
  if (label == book.true_class(view.position, one.value)) {
    explanation.open(fmt::format("Why, by the rules of {}:", book.domain().name()));
    add_reasons(worded, one.position(), explanation);
    return label != book.classifier().otherwise;
  }
  explanation.open(fmt::format("The rules of {} are wrong here: they say that {}.", book.domain().name(),
                               view.turned(book.classifier().classes[label].text)));
  return false;
}

/// A position with one man a step away and another result, and a fact that differs between the two.
void add_near_miss(const Case& one, Explanation& explanation) {
  const Vocabulary vocabulary(Material(one.position().board()));
  std::optional<Neighbourhood> neighbourhood;
  std::optional<std::pair<Position, Distinction>> best;
  for (const Position& other : like_positions(one.position())) {
    const Result result = one.oracle.value(other).result();
    if (result == one.value.result() || other.in_check() != one.position().in_check()) continue;
    // A man who is left to be taken is no lesson.
    const Bitboard victims = other.board().men(~other.turn());
    if (other.legal_moves(victims).size() >
        one.position().legal_moves(one.position().board().men(~other.turn())).size())
      continue;
    if (!neighbourhood) neighbourhood.emplace(one.position(), vocabulary, one.oracle);
    const std::optional<Distinction> test = neighbourhood->telling_apart(
        {&one.position(), 1}, {&other, 1}, std::max(result, one.value.result()), one.value.result() < result);
    if (test && (!best || test->correlation > best->second.correlation)) best = {other, *test};
  }
  if (!best) return;
  const Position& other = best->first;
  const AttributeTest& test = best->second.test;
  const Square moved = first(other.board().occupied() & ~one.position().board().occupied());
  const Piece man = other.board().at(moved);
  const Bitboard squares = test.attribute->squares(one.position());
  explanation.squares |= squares;
  explanation.paragraphs.back().back().squares |= squares;
  explanation.append(fmt::format("What counts: {}{}. With the {} {} on {}, {}, and {}.", test.say(),
                                 squares_in_brackets(squares), adjective_of(man.color), name_of(man.role),
                                 name_of(moved), test.opposite().say(),
                                 outcome_of(other, one.oracle.value(other).result())));
}

/// Whether it helps or harms to have the move.
void add_tempo(const Case& one, Explanation& explanation) {
  if (one.position().in_check()) return;
  const Position passed = one.position().passed();
  const Value other = one.oracle.value(passed);
  const auto for_mover = ~other.result();
  if (for_mover == one.value.result()) return;
  explanation.append(fmt::format("{}: with {} to move, {}.",
                                 for_mover > one.value.result() ? "This is zugzwang" : "The move matters",
                                 name_of(~one.mover()), outcome_of(passed, other.result())));
}

}  // namespace

void add_grounds(const Case& one, Explanation& explanation) {
  if (cannot_mate(one.position().board())) return explanation.append("Neither side has the men to mate.");
  const WordedBook* const book = one.books.find(Target::Result, one.position());
  const bool is_explained = book != nullptr && add_book_grounds(one, *book, explanation);
  explanation.open("");
  if (!is_explained && !one.position().setup().en_passant) add_near_miss(one, explanation);
  add_tempo(one, explanation);
  if (explanation.paragraphs.back().back().text.empty()) explanation.paragraphs.pop_back();
}

void add_phase(const Case& one, Explanation& explanation) {
  if (one.value == Value::draw() || one.metric != Metric::Dtc) return;
  const WordedBook* const worded = one.books.find(Target::Phase, one.position(), one.winner());
  if (worded == nullptr || one.value.moves().count == 0) return;
  const EndingBook& book = *worded->chess();
  const std::size_t number = phase_at(book.phases(), one.value.moves());
  const Phase& phase = book.phases()[number];
  explanation.phase = static_cast<int>(number) + 1;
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

}  // namespace endlore
