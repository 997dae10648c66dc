#include "induce/endgame/ladder/goal_writing.hpp"

#include <fmt/core.h>

#include "solver/base/text.hpp"
#include "solver/base/title.hpp"

namespace endlore {
namespace {

using rules::Body;

/// The others of a goal's tests are left to its rule.
constexpr std::size_t most_facts = 3;

class GoalWriter {
 public:
  GoalWriter(const Survey& survey, const Vocabulary& vocabulary, Advice& advice)
      : survey_(survey), vocabulary_(vocabulary), advice_(advice) {}

  void write(const Rung& rung) {
    std::vector<rules::Veto> vetoes = rung.vetoes;
    std::erase_if(vetoes, [&](const rules::Veto& veto) { return veto[0].column >= survey_.first_edge(); });
    std::ranges::stable_sort(vetoes, {}, [&](const rules::Veto& veto) { return rank_of(veto); });
    Goal goal{.better = {.name = "", .text = "", .body = body_of(vetoes)},
              .diagram = survey_.diagram_of(rung),
              .measure = rung.measure,
              .lookahead = advice_.lookahead};
    goal.better.name =
        unused_name(name_for(goal, vetoes), [&](const std::string& one) { return advice_.is_taken(one); });
    goal.better.text = text_for(goal);
    advice_.goals.push_back(std::move(goal));
  }

 private:
  Body body_of(const std::vector<rules::Veto>& vetoes) const {
    Body all{.kind = Body::All};
    for (const rules::Veto& veto : vetoes) {
      Body alternatives{.kind = Body::Any};
      for (const rules::Literal literal : veto) alternatives.items.push_back({.test = test_of(!literal)});
      rules::add_item(advice_.rules.features, all,
                      veto.size() == 1 ? alternatives.items.front() : alternatives);
    }
    return all.items.size() == 1 ? all.items.front() : all;
  }

  std::string text_for(const Goal& goal) const {
    std::vector<std::string> facts;
    if (goal.diagram) facts.push_back(in_words(goal.diagram->places(), advice_.material));
    for (const rules::Test& test : plain_tests_of(goal.better.body)) {
      if (facts.size() < most_facts)
        facts.push_back(bound_to(vocabulary_.attributes()[test.feature], test).say());
    }
    if (facts.empty())
      return goal.better.body.items.empty() ? "the holding goal is kept" : "the men take up a set position";
    return joined(facts, ", and ");
  }

  std::string name_for(const Goal& goal, const std::vector<rules::Veto>& vetoes) const {
    for (const auto [feature, is_raised] : goal.measure) {
      if (const auto heading = vocabulary_.attributes()[feature].heading(is_raised, Attribute::Aim))
        return heading->name;
    }
    if (goal.diagram) return name_for(*goal.diagram);
    std::vector<std::string> names;
    for (const rules::Veto& veto : vetoes) {
      const std::optional<Attribute::Heading> title = title_of(veto);
      const bool is_wanted = names.empty() || advice_.is_taken(joined(names, "-"));
      if (title && is_wanted && std::ranges::count(names, title->name) == 0) names.push_back(title->name);
    }
    return names.empty() ? "SET-UP" : joined(names, "-");
  }

  /// After the men with the smallest zones, as in Kc3-Nd4.
  static std::string name_for(const Diagram& diagram) {
    std::vector<Diagram::Place> places = diagram.places();
    std::ranges::stable_sort(places, {}, [](const Diagram::Place& one) { return count(one.zone); });
    std::vector<std::string> parts;
    for (const auto& [man, zone] : std::span(places).first(std::min<std::size_t>(2, places.size())))
      parts.push_back(fmt::format("{}{}{}", letter_of(man), name_of(first(zone)),
                                  more_than_one(zone) ? name_of(last(zone)) : ""));
    return joined(parts, "-");
  }

  rules::Test test_of(rules::Literal literal) const { return survey_.test_of(literal); }

  /// For a veto of one literal.
  AttributeTest required_by(const rules::Veto& veto) const {
    const rules::Test test = test_of(!veto.front());
    return bound_to(vocabulary_.attributes()[test.feature], test);
  }

  double price_of(rules::Literal required) const {
    return survey_.columns()[required.column].prices[required.is_positive ? 1 : 0];
  }

  /// A test against the grain is a safeguard, and not the idea.
  std::optional<Attribute::Heading> title_of(const rules::Veto& veto) const {
    constexpr double clear_grain = 0.12;
    if (veto.size() > 1 || price_of(veto.front()) - price_of(!veto.front()) < clear_grain)
      return std::nullopt;
    return required_by(veto).heading(Attribute::Aim);
  }

  /// Ideas first, then other tests, then alternatives; and in each kind what fewest positions pass.
  std::pair<std::size_t, std::uint64_t> rank_of(const rules::Veto& veto) const {
    return {title_of(veto) ? 0 : veto.size(),
            survey_.terrain().size_of(*survey_.completed({.vetoes = {veto}}).cover)};
  }

  const Survey& survey_;
  const Vocabulary& vocabulary_;
  Advice& advice_;
};

}  // namespace

void write_goals(const Ladder& ladder, const Survey& survey, const Vocabulary& vocabulary, Advice& advice) {
  Body holding{.kind = Body::All};
  for (const rules::Test& test : survey.terrain().holding()) holding.items.push_back({.test = test});
  if (!holding.items.empty()) advice.holding = holding.items.size() == 1 ? holding.items.front() : holding;
  GoalWriter writer(survey, vocabulary, advice);
  for (const Rung& rung : ladder) writer.write(rung);
}

}  // namespace endlore
