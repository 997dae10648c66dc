#include "explain/books/formats/formats.hpp"
#include "explain/books/reasons.hpp"
#include "induce/data/matching.hpp"
#include "induce/endgame/book/ending_book.hpp"
#include "induce/endgame/book/library.hpp"
#include "induce/rules/book/book_json.hpp"
#include "prolog/native/example_sheet.hpp"
#include "prolog/native/held_book.hpp"
#include "prolog/native/lexicon.hpp"
#include "prolog/native/operations/operations.hpp"
#include "prolog/native/rule_terms.hpp"
#include "solver/base/atomic_file.hpp"

namespace endlore::prolog {
namespace {

const WordedBook& book_of(const Term& term) { return object_of<HeldBook>(term).worded(); }

const EndingBook& ending_book_of(const Term& term, Target target) {
  const std::optional<EndingBook>& book = book_of(term).chess();
  if (book && (book->target() == target || (target == Target::Phase && book->is_of_phases()) ||
               (target == Target::Advice && book->advice())))
    return *book;
  throw Fault(compound("domain_error", {atom(std::string(name_of(target)) + "_book"), term}), "");
}

Term open_book(const Request& request) {
  return blaming("rule_book", request[0], [&] {
    return handle(std::make_shared<HeldBook>(load_worded_book(text_of(request[0]), runner_of(request[1]))));
  });
}

/// A list of the one that ships for this material and target, or an empty one.
Term shipped(const Request& request) {
  const Target target = text_of(request[1]) == name_of(Target::Phase)     ? Target::Phase
                        : text_of(request[1]) == name_of(Target::Defence) ? Target::Defence
                                                                          : Target::Advice;
  std::optional<EndingBook> book = shipped_book(Material::parse(text_of(request[0])), target);
  return book ? list({handle(std::make_shared<HeldBook>(WordedBook(std::move(*book))))}) : list();
}

Term save_book(const Request& request) {
  const WordedBook& book = book_of(request[0]);
  try {
    AtomicFile file(text_of(request[1]));
    file.append(book.chess() ? to_json(*book.chess()) : rules::to_json(book.book()));
    file.commit();
  } catch (const std::exception& fault) {
    throw Fault(compound("permission_error", {atom("open"), atom("source_sink"), request[1]}), fault.what());
  }
  return truth(true);
}

Term properties(const Request& request) {
  const WordedBook& worded = book_of(request[0]);
  const rules::Book& book = worded.book();
  Term all = list();
  const auto add = [&](std::string_view name, const Term& value) {
    all.arguments.push_back(compound(name, {value}));
  };
  add("domain", atom(book.domain));
  add("target", atom(book.target));
  add("classes", list_of(book.class_names(), atom));
  add("attributes", list_of(book.features, [](const rules::Feature& one) { return atom(one.name); }));
  add("conditions", integer(worded.chess() ? worded.chess()->conditions() : book.conditions()));
  if (book.verification) add("examples", integer(book.verification->examples()));
  if (book.verification) add("errors", integer(book.verification->errors()));
  return all;
}

/// A tree of `because(Claim, Text, Reasons)`, from the reasons at `depth` that come next.
Term because(std::span<const Reason>& reasons, int depth,
             const std::function<Term(const Reason&)>& claim_of) {
  Term all = list();
  while (!reasons.empty() && reasons.front().depth >= depth) {
    const Reason& reason = reasons.front();
    reasons = reasons.subspan(1);
    all.arguments.push_back(compound("because", {claim_of(reason), string(reason.in_full()),
                                                 because(reasons, reason.depth + 1, claim_of)}));
  }
  return all;
}

Term proof(const rules::Book& book, const std::string& class_name, std::span<const Reason> reasons,
           const Measure& measure) {
  const auto claim_of = [&](const Reason& reason) {
    if (reason.mention) return compound("concept", {atom(book.concepts[*reason.mention].name)});
    if (!reason.fact) return atom("remark");
    const rules::Feature& feature = book.features[reason.fact->feature];
    const int value = measure(reason.fact->feature);
    if (feature.type == rules::Feature::Number || value == feature.unknown())
      return compound("attribute", {atom(feature.name)});
    return compound("=", {atom(feature.name), value_term(feature, value)});
  };
  return compound("proof", {atom(class_name), because(reasons, 0, claim_of)});
}

Term class_of_position(const Request& request) {
  auto& book = object_of<HeldBook>(request[0]);
  const Position position = position_of(request[1]);
  return blaming("book_position", request[1],
                 [&] { return atom(book.classify(position, request.pulse).class_name); });
}

Term proof_for_position(const Request& request) {
  auto& held = object_of<HeldBook>(request[0]);
  const Position position = position_of(request[1]);
  return blaming("book_position", request[1], [&] {
    const EndingBook& book = held.worded().chess().value();
    const Classifier::Verdict verdict = held.classify(position, request.pulse);
    std::vector<Reason> reasons = verdict.is_advice ? reasons_for_plan(book, position, verdict)
                                                    : grounds_for_class(held.worded(), position);
    if (book.advice() && !position.has_legal_move())
      reasons = reasons_at_the_end(book, position, std::move(reasons));
    const Position seen = book.view_of(position).position;
    return proof(held.worded().book(), verdict.class_name, reasons, measure_of(book, seen));
  });
}

Term proof_for_values(const Request& request) {
  const WordedBook& worded = book_of(request[0]);
  const rules::Book& book = worded.book();
  return blaming("book_values", request[1], [&] {
    const data::Sheet sheet = sheet_of(std::array{pair(atom("?"), request[1])});
    for (const rules::Feature& feature : book.features) {
      if (!sheet.find(feature.name))
        throw Fault(compound("existence_error", {atom("attribute"), atom(feature.name)}),
                    "the book tests it");
    }
    const data::Matching matching(book, sheet, std::nullopt, '.');
    if (const std::optional<std::string> cause = matching.fault_in(0)) throw InputError(*cause);
    const Measure measure = [&](std::size_t feature) { return matching.value(0, feature); };
    return proof(book, book.classes[rules::Evaluation(book, measure).label()].name,
                 reasons_for_class(worded, measure), measure);
  });
}

/// Nothing, or `Goal-Moves`.
Term plan(const Request& request) {
  ending_book_of(request[0], Target::Advice);
  const Position position = position_of(request[1]);
  const std::optional<Plan> found = blaming("book_position", request[1], [&] {
    return object_of<HeldBook>(request[0]).classify(position, request.pulse).plan;
  });
  if (!found) return list();
  return list({pair(integer(found->goal),
                    list_of(found->moves, [&](Move move) { return atom(to_san(position, move)); }))});
}

/// Its arguments are a book of phases, a position, its winner, and its depth in moves. Gives a list of its
/// phase, which is empty if the book is about the other side's wins.
Term phase(const Request& request) {
  const EndingBook& book = ending_book_of(request[0], Target::Phase);
  const Material given(position_of(request[1]).board());
  const Material material = color_of(request[2]) == book.player() ? given : given.with_colors_swapped();
  if (given.normal() != book.domain().material().normal())
    throw Fault(compound("domain_error", {atom("book_position"), request[1]}),
                "the book is about " + book.domain().name());
  const Moves depth{integer_of(request[3], 0, 9999)};
  if (material != book.domain().material() || depth.count == 0) return list();
  if (book.page() != nullptr) {
    const Position position = position_of(request[1]);
    if (position.turn() != color_of(request[2]) || depth.count == 1) return list();
    return list({integer(
        book.evaluation(book.view_of(Position::trusted(position.board(), position.turn())).position).label() +
        1)});
  }
  return list({integer(phase_at(book.phases(), depth) + 1)});
}

constexpr std::array on_books{
    Operation{"class_of_position", class_of_position},
    Operation{"proof_for_position", proof_for_position},
    Operation{"proof_for_values", proof_for_values},
    Operation{"is_about_data", [](const Request& r) { return truth(!book_of(r[0]).chess()); }},
    Operation{"rules", [](const Request& r) { return rules_of(book_of(r[0]).book()); }},
    Operation{"book_text", [](const Request& r) { return string(to_text(book_of(r[0]), "", Ink::Plain)); }},
    Operation{"properties", properties},
    Operation{"plan", plan},
    Operation{"phase", phase},
    Operation{"open_book", open_book},
    Operation{"shipped", shipped},
    Operation{"save_book", save_book},
};

}  // namespace

std::span<const Operation> book_operations() { return on_books; }

}  // namespace endlore::prolog
