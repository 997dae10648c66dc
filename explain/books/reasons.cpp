#include "explain/books/reasons.hpp"

#include <fmt/core.h>

#include <set>
#include <utility>

#include "attributes/stored_text.hpp"
#include "explain/books/goal_words.hpp"
#include "explain/text/prose.hpp"
#include "induce/rules/book/shown.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/game.hpp"

namespace endlore {
namespace {

struct Manner {
  /// A concept is followed by the reasons for it.
  bool opens_concepts = true;
  /// The position has the colours the other way round from the book.
  bool is_swapped = false;
  /// The reader has not seen the other rules.
  bool stands_alone = false;
};

/// What is so where a test fails, given the value that it found.
rules::Test failure_of(const rules::Feature& feature, const rules::Test& test, int value) {
  if (feature.type == rules::Feature::Named) return rules::opposite(feature, test);
  return {.feature = test.feature,
          .low = value < test.low ? feature.low : test.high + 1,
          .high = value < test.low ? test.low - 1 : feature.high};
}

class Reasoner {
 public:
  Reasoner(const WordedBook& book, const Measure& measure, Manner manner)
      : book_(book), rules_(book.book()), evaluation_(rules_, measure), manner_(manner) {}

  void explain(const rules::Body& body, int depth) {
    const bool holds = evaluation_.holds(body);
    if (body.kind == rules::Body::IsTest) {
      explain_test(body.test, holds, depth);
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

  void explain_class() {
    if (!rules_.tree.empty()) return follow_tree();
    const auto winning = std::ranges::find_if(
        rules_.cases, [&](const rules::Book::Case& one) { return evaluation_.concept_holds(one.mention); });
    if (winning == rules_.cases.end()) {
      for (const rules::Book::Case& one : rules_.cases) explain_concept(one.mention, false, 0);
      reasons.push_back({0, "no rule applies, so " + turned(rules_.classes[rules_.otherwise].text)});
      return;
    }
    for (auto earlier = rules_.cases.begin(); earlier != winning; ++earlier)
      reasons.push_back({0, turned(rules_.concepts[earlier->mention].name) + " does not apply"});
    explain_concept(winning->mention, true, 0);
  }

  std::vector<Reason> reasons;

 private:
  std::string turned(const std::string& stored) const {
    return manner_.is_swapped ? with_colors_swapped(stored) : stored;
  }

  std::string say(const rules::Test& test) const {
    if (!manner_.is_swapped) return book_.say(test);
    return bound_to(book_.chess()->attribute(test.feature).with_colors_swapped(), test).say();
  }

  std::string unknown(std::size_t feature) {
    const rules::Feature& asked = rules_.features[feature];
    return evaluation_.value(feature) == asked.unknown()
               ? rules::shown(asked.name) + " is unknown, so take it that "
               : "";
  }

  void explain_test(const rules::Test& test, bool holds, int depth) {
    const std::string lead = unknown(test.feature);
    const int value = lead.empty() ? evaluation_.value(test.feature) : rules_.features[test.feature].usual;
    const rules::Test fact = holds ? test : failure_of(rules_.features[test.feature], test, value);
    reasons.push_back({depth, lead + say(fact), fact});
  }

  void explain_concept(std::size_t number, bool holds, int depth) {
    const rules::Concept& one = rules_.concepts[number];
    const std::string verdict =
        holds ? fmt::format("{} ({})", turned(manner_.stands_alone ? one.text : one.heading()),
                            turned(one.name))
              : turned(one.name) + " does not apply";
    const bool opens = manner_.opens_concepts && explained_.insert(number).second;
    const char* const sequel = opens ? ", because" : manner_.opens_concepts ? ", as above" : "";
    reasons.push_back(
        {.depth = depth, .text = verdict + sequel, .mention = holds ? std::optional(number) : std::nullopt});
    if (opens) explain(one.body, depth + 1);
  }

  void follow_tree() {
    for (const rules::TreeNode* node = &rules_.tree.front(); !node->is_leaf();) {
      const rules::Feature& feature = rules_.features[node->test.feature];
      const int value = evaluation_.value(node->test.feature);
      const std::size_t branch = node->branch_for(feature, value);
      std::string lead = unknown(node->test.feature);
      if (lead.empty() && feature.type == rules::Feature::Named &&
          !std::ranges::binary_search(node->branches[branch].values, value)) {
        lead = fmt::format("no example came here where {}, so take it that ",
                           book_.say({.feature = node->test.feature, .low = value, .high = value}));
      }
      reasons.push_back({0, lead + book_.say_branch(*node, branch)});
      node = &rules_.tree[node->branches[branch].node];
    }
  }

  const WordedBook& book_;
  const rules::Book& rules_;
  rules::Evaluation<rules::Book, Measure> evaluation_;
  Manner manner_;
  std::set<std::size_t> explained_;
};

std::vector<Reason> reasons_in(const WordedBook& book, const Position& position, bool stands_alone) {
  const EndingBook& chess = book.chess().value();
  const EndingBook::View view = chess.view_of(position);
  if (chess.exception_for(view.position)) {
    const std::size_t label = chess.evaluation(view.position).label();
    return {
        {0, "it is a listed exception; by the rules alone, " + view.turned(book.book().classes[label].text)}};
  }
  Reasoner reasoner(book, measure_of(chess, view.position),
                    {.is_swapped = view.is_swapped, .stands_alone = stands_alone});
  reasoner.explain_class();
  return reasoner.reasons;
}

std::vector<Reason> only_the_deciding(std::vector<Reason> reasons) {
  const auto is_top_rule = [](const Reason& reason) { return reason.depth == 0 && reason.mention; };
  if (const auto top = std::ranges::find_if(reasons, is_top_rule); top != reasons.end())
    return {top, reasons.end()};
  // Where no rule applies, the facts that stop each are reason enough.
  std::vector<Reason> facts;
  std::set<std::size_t> said;
  for (Reason& reason : reasons) {
    reason.depth = 0;
    if (reason.fact ? said.insert(reason.fact->feature).second : &reason == &reasons.back())
      facts.push_back(reason);
  }
  return facts;
}

}  // namespace

Measure measure_of(const EndingBook& book, const Position& position) {
  return [&](std::size_t feature) { return book.attribute(feature).value(position); };
}

std::vector<std::string> facts_behind(const WordedBook& book, const rules::Body& body,
                                      const Measure& measure) {
  Reasoner reasoner(book, measure, {.opens_concepts = false});
  reasoner.explain(body, 0);
  std::vector<std::string> facts;
  facts.reserve(reasoner.reasons.size());
  for (const Reason& reason : reasoner.reasons) facts.push_back(reason.text);
  return facts;
}

std::vector<Reason> reasons_for_class(const WordedBook& book, const Measure& measure) {
  Reasoner reasoner(book, measure, {});
  reasoner.explain_class();
  return reasoner.reasons;
}

std::vector<Reason> reasons_for_class(const WordedBook& book, const Position& position) {
  return reasons_in(book, position, false);
}

std::vector<Reason> deciding_reasons(const WordedBook& book, const Position& position) {
  return only_the_deciding(reasons_in(book, position, true));
}

std::string Reason::in_full() const { return text + squares_in_brackets(squares); }

std::string squares_in_brackets(Bitboard squares) {
  std::vector<std::string> names;
  for (const Square square : Squares(squares)) names.push_back(name_of(square));
  return names.empty() || names.size() > 5 ? "" : fmt::format(" [{}]", joined(names, " "));
}

std::vector<Reason> grounds_for_class(const WordedBook& worded, const Position& position) {
  const EndingBook& book = worded.chess().value();
  const EndingBook::View view = book.view_of(position);
  const std::vector<Reason> reasons = deciding_reasons(worded, position);
  const int skipped = reasons.size() > 1 && reasons.front().mention ? 1 : 0;
  bool has_said_races = false;
  std::vector<Reason> grounds;
  for (Reason reason : std::span(reasons).subspan(skipped)) {
    const Attribute* const attribute = reason.fact ? &book.attribute(reason.fact->feature) : nullptr;
    if (attribute != nullptr && attribute->remit() == Remit::Retired &&
        attribute->value(view.position) == 0 && skipped == 0) {
      if (!std::exchange(has_said_races, true))
        grounds.push_back({0, "the pawn's side wins none of the races that the book counts"});
      continue;
    }
    if (attribute != nullptr) reason.squares = attribute->squares(view.position);
    if (view.is_swapped) reason.squares = transformed(reason.squares, {.mirror_ranks = true});
    reason.depth -= skipped;

    grounds.push_back(std::move(reason));
  }
  return grounds;
}

std::vector<Reason> reasons_at_the_end(const EndingBook& book, const Position& position,
                                       std::vector<Reason> usual) {
  if (position.in_check()) return {{0, "it is mate"}};
  if (book.target() == Target::Defence) return {{0, "it is stalemate"}};
  return usual;
}

std::vector<Reason> reasons_for_plan(const EndingBook& book, const Position& position,
                                     const Classifier::Verdict& verdict) {
  const std::optional<Plan>& plan = verdict.plan;
  if (!plan) return {{0, fmt::format("the {} names no move here", name_of(book.target()))}};
  const bool is_swapped = book.view_of(position).is_swapped;
  std::vector<std::string> moves;
  moves.reserve(plan->moves.size());
  for (const Move move : plan->moves) moves.push_back(to_san(position, move));
  std::vector<Reason> reasons;
  if (const std::optional<StageWords> stage = stage_of_plan(book, *plan, is_swapped))
    reasons.push_back(
        {0, fmt::format("this is stage {} of {}: {}", stage->number, stage->stages, stage->aim)});
  const bool is_defence = book.target() == Target::Defence;
  if (const std::optional<DefensiveIdea> idea = idea_of_goal(book, plan->goal, is_swapped))
    reasons.push_back({0, fmt::format("the idea is {}: {}", idea->title, idea->aim)});
  // Only the way to goal 0 is never left for a longer one to something better.
  const std::string when =
      plan->length == 1
          ? "can be had at once"
          : fmt::format("can be forced in {}{}", number_of(plan->length, "move"),
                        plan->goal == 0 || is_defence ? "" : ", unless you turn aside for something better");
  reasons.push_back(
      {0, fmt::format("aim for {}; that {}",
                      goal_in_words(book, plan->goal, plan->rank, verdict.reached, is_swapped), when)});
  reasons.push_back({0, "play " + listed(moves, "or")});
  const int left = Game(position).moves_left(position.turn());
  if (!is_defence && position.setup().halfmove_clock > 1 &&
      book.advice()->most_moves_after(plan->goal, plan->length) > left)
    reasons.push_back({0, fmt::format("the advice takes no account of the fifty-move rule, which leaves {}",
                                      number_of(left, "move"))});
  return reasons;
}

}  // namespace endlore
