#include "induce/endgame/ladder/goal_writing.hpp"

#include <set>

#include "solver/base/title.hpp"

namespace endlore {
namespace {

using rules::Body;

/// A king who may be in time or late, ahead or behind, cannot be called either. Such a test takes long to
/// say, so it gives a title only if nothing comes before it.
bool has_either_sign(const rules::Test& test) { return test.low < 0 && test.high >= 0; }

class GoalWriter {
 public:
  GoalWriter(const Survey& survey, const Vocabulary& vocabulary, Advice& advice)
      : survey_(survey), vocabulary_(vocabulary), advice_(advice) {}

  void write(rules::PureRule goal) {
    std::ranges::stable_sort(goal.vetoes, {}, [&](const rules::Veto& veto) { return rank_of(veto); });
    Body all{.kind = Body::All};
    std::vector<Attribute::Heading> titles;
    std::vector<Clause> facts;
    for (const rules::Veto& veto : goal.vetoes) {
      Body alternatives{.kind = Body::Any};
      for (const rules::Literal literal : veto) alternatives.items.push_back({.test = test_of(!literal)});
      rules::add_item(advice_.rules.features, all,
                      veto.size() == 1 ? alternatives.items.front() : alternatives);
      const std::optional<Attribute::Heading> title = title_of(veto);
      const std::size_t room = has_either_sign(test_of(!veto.front())) ? 1 : 2;
      if (title && titles.size() < room &&
          std::ranges::count(titles, title->name, &Attribute::Heading::name) == 0)
        titles.push_back(*title);
      if (veto.size() == 1 && facts.size() < 2) facts.push_back(required_by(veto).clause());
    }
    if (titles.empty())
      titles.push_back({.name = "SET-UP", .clause = {.predicate = "the men take up a set position"}});
    std::string text =
        (titles.size() == 1 ? titles.front().clause : both(titles.front().clause, titles.back().clause))
            .text();
    // Where the judgement has been used, the figures tell the two goals apart.
    if (!texts_.insert(text).second && !facts.empty())
      text = (facts.size() == 1 ? facts.front() : both(facts.front(), facts.back())).text();
    const std::string name =
        unused_name(titles.front().name, [&](const std::string& one) { return advice_.is_taken(one); });
    advice_.goals.push_back(
        {.better = {.name = name, .text = text, .body = all.items.size() == 1 ? all.items.front() : all},
         .lookahead = advice_.lookahead});
  }

 private:
  rules::Test test_of(rules::Literal literal) const { return survey_.matrix().test_of(literal); }

  /// For a veto of one literal.
  AttributeTest required_by(const rules::Veto& veto) const {
    const rules::Test test = test_of(!veto.front());
    return bound_to(vocabulary_.attributes()[test.feature], test);
  }

  double price_of(rules::Literal required) const {
    return survey_.prices()[required.column][required.is_positive ? 1 : 0];
  }

  /// A test against the grain is a safeguard, and not the idea.
  std::optional<Attribute::Heading> title_of(const rules::Veto& veto) const {
    constexpr double clear_grain = 0.5;
    if (veto.size() > 1 || price_of(veto.front()) - price_of(!veto.front()) < clear_grain)
      return std::nullopt;
    const AttributeTest test = required_by(veto);
    std::optional<Attribute::Heading> title = test.heading(Attribute::Aim);
    if (title &&
        (test.attribute->type() != AttributeType::Integer || has_either_sign(test_of(!veto.front()))))
      title->clause = test.clause();
    return title;
  }

  /// Ideas first, then other tests, then alternatives; and in each kind what fewest positions pass.
  std::pair<std::size_t, std::int64_t> rank_of(const rules::Veto& veto) const {
    const rules::BitColumn& bits = survey_.matrix().column(veto.front().column);
    std::int64_t passing = 0;
    for (const std::uint64_t word : bits) passing += std::popcount(veto.front().is_positive ? ~word : word);
    return {title_of(veto) ? 0 : veto.size(), passing};
  }

  const Survey& survey_;
  const Vocabulary& vocabulary_;
  Advice& advice_;
  std::set<std::string> texts_;
};

}  // namespace

void write_goals(const Ladder& ladder, const Terrain& terrain, const Survey& survey,
                 const Vocabulary& vocabulary, Advice& advice) {
  Body holding{.kind = Body::All};
  for (const rules::Test& test : terrain.holding()) holding.items.push_back({.test = test});
  if (!holding.items.empty()) advice.holding = holding.items.size() == 1 ? holding.items.front() : holding;
  GoalWriter writer(survey, vocabulary, advice);
  for (const Rung& rung : ladder.rungs) {
    for (const rules::PureRule& goal : rung) writer.write(goal);
  }
}

}  // namespace endlore
