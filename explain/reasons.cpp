#include "explain/reasons.hpp"

#include <fmt/core.h>

#include <set>

namespace endlore {
namespace {

/// What is so where a test fails, given the value that it found.
std::string say_failure(const ResultBook& book, rules::Test test, int value) {
  const rules::Feature& feature = book.book().features[test.feature];
  if (feature.type == rules::Feature::Named) return say(book, rules::opposite(feature, test));
  return book.attribute(test.feature)
      .say(value < test.low ? Interval{feature.low, test.low - 1} : Interval{test.high + 1, feature.high});
}

class Reasoner {
 public:
  Reasoner(const ResultBook& book, const Position& position)
      : book_(book), evaluation_(book.evaluation(position)) {}

  void explain(const rules::Body& body, int depth) {
    const bool holds = evaluation_.holds(body);
    if (body.kind == rules::Body::IsTest) {
      reasons.push_back({depth, holds ? say(book_, body.test)
                                      : say_failure(book_, body.test, evaluation_.value(body.test.feature))});
    } else if (body.kind == rules::Body::IsConcept) {
      explain_concept(body.mention, holds, depth);
    } else {
      // One item that settles a list is reason enough. If none does, each of them is part of the reason.
      const auto settler = std::ranges::find_if(body.items, [&](const rules::Body& item) {
        return evaluation_.holds(item) == (body.kind != rules::Body::All);
      });
      if (settler != body.items.end()) return explain(*settler, depth);
      for (const rules::Body& item : body.items) explain(item, depth);
    }
  }

  std::vector<Reason> reasons;

 private:
  void explain_concept(std::size_t number, bool holds, int depth) {
    const rules::Concept& one = book_.book().concepts[number];
    const bool is_new = explained_.insert(number).second;
    const std::string verdict =
        holds ? fmt::format("{} ({})", one.text, one.name) : one.name + " does not apply";
    reasons.push_back({depth, verdict + (is_new ? ", because" : ", as above")});
    if (is_new) explain(one.body, depth + 1);
  }

  const ResultBook& book_;
  decltype(std::declval<ResultBook>().evaluation(std::declval<Position>())) evaluation_;
  std::set<std::size_t> explained_;
};

}  // namespace

std::string say(const ResultBook& book, const rules::Test& test) {
  const Attribute& attribute = book.attribute(test.feature);
  return test.is_denied ? attribute.deny(test.low) : attribute.say({test.low, test.high});
}

std::vector<Reason> reasons_for(const ResultBook& book, const rules::Body& body, const Position& position) {
  Reasoner reasoner(book, position);
  reasoner.explain(body, 0);
  return reasoner.reasons;
}

std::vector<Reason> reasons_for_class(const ResultBook& book, const Position& position) {
  const ResultBook::View view = book.view_of(position);
  const rules::Book& rules = book.book();
  auto evaluation = book.evaluation(view.position);
  Reasoner reasoner(book, view.position);
  const auto winning = std::ranges::find_if(
      rules.cases, [&](const rules::Book::Case& one) { return evaluation.concept_holds(one.mention); });
  if (book.exception_for(view.position)) {
    reasoner.reasons.push_back(
        {0, "it is a listed exception; by the rules alone, " + rules.classes[evaluation.label()].text});
  } else if (winning != rules.cases.end()) {
    for (auto earlier = rules.cases.begin(); earlier != winning; ++earlier) {
      reasoner.reasons.push_back({0, rules.concepts[earlier->mention].name + " does not apply"});
    }
    reasoner.explain({.kind = rules::Body::IsConcept, .mention = winning->mention}, 0);
  } else {
    for (const rules::Book::Case& one : rules.cases)
      reasoner.explain({.kind = rules::Body::IsConcept, .mention = one.mention}, 0);
    reasoner.reasons.push_back({0, "no rule applies, so " + rules.classes[rules.otherwise].text});
  }
  for (Reason& reason : reasoner.reasons) reason.text = view.turned(reason.text);
  return reasoner.reasons;
}

}  // namespace endlore
