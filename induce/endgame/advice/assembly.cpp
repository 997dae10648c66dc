#include "induce/endgame/advice/assembly.hpp"

#include <fmt/core.h>

#include <set>

#include "solver/chess/error.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {
namespace {

/// The advice that ships for each wins every won position. A test proves that.
constexpr std::array mastered_endings{"KQK", "KRK", "KPK", "KBBK", "KBNK", "KQKR"};

/// Those that follow after a conversion by the winner, by the defender, or by the defender and then the
/// winner.
std::vector<Material> mastered_after(Material material) {
  std::set<Material> reached;
  for (const Material next : material.successors(White)) reached.insert(next);
  for (const Material next : material.successors(Black)) {
    reached.insert(next);
    for (const Material later : next.successors(White)) reached.insert(later);
  }
  std::vector<Material> found;
  for (const char* const name : mastered_endings) {
    if (reached.contains(Material::parse(name))) found.push_back(Material::parse(name));
  }
  return found;
}

}  // namespace

bool can_have_advice(Material material) {
  return material.men() <= most_men_in_a_table && !material.is_bare_kings() &&
         (material.count({White, Pawn}) == 0 || material.count({Black, Pawn}) == 0);
}

Assembly::Assembly(Material material, Color winner, Definitions definitions)
    : winner_(winner), definitions_(std::move(definitions)) {
  require_solvable(material);
  if (!can_have_advice(material)) {
    throw InputError(
        material.is_bare_kings()
            ? "the bare kings have no win to give advice about"
            : "advice leaves out en passant, so it cannot be about an ending with pawns on both sides");
  }
  advice.next_endings = mastered_after(winner == White ? material : material.with_colors_swapped());
  rules_.domain = rules_.name = material.name();
  rules_.target = name_of(Target::Advice);
  rules_.features = features_of(definitions_.vocabulary(Domain(material)));
  rules_.classes = {{.name = "none", .text = "no goal is met"}};
}

bool Assembly::is_taken(const std::string& name) const {
  return name == rules_.name || name == "UNSAFE" || name.ends_with("HOLDING") ||
         std::ranges::count(rules_.concepts, name, &rules::Concept::name) > 0;
}

std::size_t Assembly::declare(rules::Concept one) {
  rules_.concepts.push_back(std::move(one));
  return rules_.concepts.size() - 1;
}

void Assembly::share(rules::Concept one) { advice.shared_concepts = declare(std::move(one)) + 1; }

void Assembly::hold(rules::Body holding) {
  advice.holding =
      declare({.name = "HOLDING", .text = "the holding goal is kept", .body = std::move(holding)});
  const rules::Body kept{.kind = rules::Body::IsConcept, .mention = *advice.holding};
  rules_.cases.push_back({.label = 0,
                          .mention = declare({.name = "UNSAFE",
                                              .text = "the holding goal is broken",
                                              .body = {.kind = rules::Body::None, .items = {kept}}})});
}

void Assembly::add(Goal goal, rules::Concept better, std::optional<rules::Body> holding) {
  const std::string name = better.name;
  const std::string number = std::to_string(advice.goals.size() + 1);
  rules_.classes.push_back({.name = number, .text = fmt::format("goal {} is met", number)});
  goal.better = declare(std::move(better));
  if (holding)
    goal.holding = declare({.name = name + "-HOLDING", .text = "all along", .body = std::move(*holding)});
  // A position alone cannot show whether a goal with terms on the moves was reached.
  if (!goal.has_own_terms())
    rules_.cases.push_back({.label = rules_.classes.size() - 1, .mention = goal.better});
  advice.goals.push_back(std::move(goal));
}

EndingBook Assembly::book(std::string command) const {
  rules::Book rules = rules_;
  rules.command = std::move(command);
  rules::drop_unused_features(rules);
  Advice renumbered = advice;
  for (Goal& goal : renumbered.goals) {
    for (MoveConstraints::Change& change : goal.moves.changes)
      change.feature = rules::include_feature(rules, rules_.features[change.feature]);
  }
  return {std::move(rules), definitions_, winner_, std::move(renumbered)};
}

int conditions_of_advice(const EndingBook& book) {
  const Advice& advice = book.advice().value();
  // The cases and the concept UNSAFE only make a classifier of the goals.
  int conditions =
      book.book().conditions() - static_cast<int>(book.book().cases.size()) - (advice.holding ? 1 : 0);
  for (const Goal& goal : advice.goals)
    conditions += static_cast<int>(goal.moves.changes.size()) + (goal.moves.men.empty() ? 0 : 1);
  return conditions;
}

}  // namespace endlore
