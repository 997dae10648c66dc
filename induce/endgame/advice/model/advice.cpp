#include "induce/endgame/advice/model/advice.hpp"

#include <set>

#include "induce/endgame/book/ending_book.hpp"
#include "solver/base/error.hpp"
#include "solver/chess/domain.hpp"

namespace endlore {
namespace {

constexpr std::string_view holding_name = "HOLDING";
constexpr std::string_view unsafe_name = "UNSAFE";

}  // namespace

bool can_have_advice(Material material) {
  return material.men() <= most_men_studied_whole && !material.is_bare_kings();
}

std::vector<Material> endings_after(const Advice& advice) {
  const Color side = advice.usual_side();
  const Material material = advice.player == side ? advice.material : advice.material.with_colors_swapped();
  std::set<Material> reached;
  for (const Material next : material.successors(side)) reached.insert(next);
  for (const Material next : material.successors(~side)) {
    reached.insert(next);
    for (const Material later : next.successors(side)) reached.insert(later);
  }
  std::erase_if(reached, [](Material one) { return one.has_lone_king(White); });
  return {reached.begin(), reached.end()};
}

Advice blank_advice(Material material, Color player, bool is_defence) {
  require_few_men(material, "advice");
  if (!can_have_advice(material)) throw InputError("the bare kings have no win to give advice about");
  return {.material = material, .player = player, .is_defence = is_defence};
}

bool Advice::can_hand_over_to(const Advice& later) const {
  return later.is_defence == is_defence && later.player == usual_side() &&
         std::ranges::count(endings_after(*this), later.material) > 0;
}

std::string Advice::kind_of_sequel(const std::string& which) const {
  return is_defence ? "a defence for Black in an ending " + which + ", with the defender's men named last"
                    : "advice for White in an ending " + which + ", with the winner's men named first";
}

bool Advice::is_taken(const std::string& name) const {
  return name == material.name() || name == unsafe_name || name.ends_with(holding_name) ||
         std::ranges::count(rules.concepts, name, &rules::Concept::name) > 0 ||
         std::ranges::any_of(goals, [&](const Goal& goal) { return goal.better.name == name; });
}

int Advice::conditions() const {
  int sum = rules::conditions_in(rules.features);
  for_each_body(*this, [&](const rules::Body& body) { sum += rules::conditions_in(body); });
  for (const Goal& goal : goals) {
    sum +=
        static_cast<int>(goal.moves.changes.size() + goal.measure.size()) + (goal.moves.men.empty() ? 0 : 1);
    sum += goal.diagram ? goal.diagram->conditions() : 0;
  }
  return sum;
}

void Advice::drop_unused_features() {
  const std::vector<rules::Feature> all = rules.features;
  std::vector<rules::Test*> tests;
  for_each_body(*this, [&](rules::Body& body) { rules::add_tests_of(body, tests); });
  rules::drop_unused_features(rules.features, tests);
  for (Goal& goal : goals) {
    for (MoveConstraints::Change& change : goal.moves.changes)
      change.feature = rules::include_feature(rules, all[change.feature]);
    for (Quantity& quantity : goal.measure)
      quantity.feature = rules::include_feature(rules, all[quantity.feature]);
  }
}

rules::Book goal_classifier(const EndingBook& advice_book) {
  const Advice& advice = *advice_book.advice();
  rules::Book book;
  static_cast<rules::Rules&>(book) = advice.rules;
  book.domain = book.name = advice.material.name();
  book.target = name_of(advice_book.target());
  book.classes = {{.name = "none", .text = "no goal is met"}};
  const auto declare = [&](rules::Concept one) {
    book.concepts.push_back(std::move(one));
    return book.concepts.size() - 1;
  };
  if (advice.holding) {
    const rules::Body kept{
        .kind = rules::Body::IsConcept,
        .mention = declare({std::string(holding_name), "the holding goal is kept", *advice.holding})};
    const rules::Body broken{.kind = rules::Body::None, .items = {kept}};
    book.cases.push_back(
        {.label = 0, .mention = declare({std::string(unsafe_name), "the holding goal is broken", broken})});
  }
  for (const Goal& goal : advice.goals) {
    const std::string number = std::to_string(book.classes.size());
    book.classes.push_back({.name = number, .text = "goal " + number + " is met"});
    rules::Concept whole = goal.better;
    if (goal.diagram) {
      if (whole.body.kind != rules::Body::All) whole.body = {.kind = rules::Body::All, .items = {whole.body}};
      whole.body.items.insert(whole.body.items.begin(),
                              {.test = {.feature = book.features.size(), .low = 1, .high = 1}});
      book.features.push_back(feature_of(advice_book.attribute(book.features.size())));
    }
    const std::size_t better = declare(whole);
    if (goal.holding)
      declare({goal.better.name + "-" + std::string(holding_name), "all along", *goal.holding});
    // A position alone cannot show whether a goal with terms on the moves was reached.
    if (!goal.has_own_terms()) book.cases.push_back({.label = book.classes.size() - 1, .mention = better});
  }
  return book;
}

}  // namespace endlore
