#include "induce/endgame/ladder/goal_writing.hpp"

#include <fmt/format.h>

#include <set>

#include "induce/endgame/titles.hpp"
#include "solver/chess/text.hpp"

namespace endlore {
namespace {

using rules::Body;

/// A subject that the two share is said once.
std::string joined(const std::string& first, const std::string& second) {
  for (const std::string_view subject : {"the white king ", "the black king "}) {
    if (first.find(" and ") == std::string::npos && second.find(" and ") == std::string::npos &&
        first.starts_with(subject) && second.starts_with(subject))
      return first + " and " + second.substr(subject.size());
  }
  return first + ", and " + second;
}

/// A king who may be in time or late, ahead or behind, cannot be called either. Such a test takes long to
/// say, so it gives a title only if nothing comes before it.
bool has_either_sign(const rules::Test& test) { return test.low < 0 && test.high >= 0; }

class GoalWriter {
 public:
  GoalWriter(const Survey& survey, const Vocabulary& vocabulary, Assembly& assembly)
      : survey_(survey), vocabulary_(vocabulary), assembly_(assembly) {}

  void write(rules::PureRule goal) {
    std::ranges::stable_sort(goal.vetoes, {}, [&](const rules::Veto& veto) { return rank_of(veto); });
    Body all{.kind = Body::All};
    std::vector<rules::Title> titles;
    std::vector<std::string> facts;
    for (const rules::Veto& veto : goal.vetoes) {
      Body alternatives{.kind = Body::Any};
      for (const rules::Literal literal : veto) alternatives.items.push_back({.test = test_of(!literal)});
      rules::add_item(assembly_.features(), all,
                      veto.size() == 1 ? alternatives.items.front() : alternatives);
      const std::optional<rules::Title> title = title_of(veto);
      const std::size_t room = has_either_sign(test_of(!veto.front())) ? 1 : 2;
      if (title && titles.size() < room && std::ranges::count(titles, title->name, &rules::Title::name) == 0)
        titles.push_back(*title);
      if (veto.size() == 1 && facts.size() < 2) facts.push_back(sentence_of(test_of(!veto.front())));
    }
    if (titles.empty()) titles.push_back({.name = "SET-UP", .text = "the men take up a set position"});
    std::string name = titles.front().name;
    for (int variant = 2; assembly_.is_taken(name); ++variant)
      name = fmt::format("{}-{}", titles.front().name, variant);
    std::string text =
        titles.size() == 1 ? titles.front().text : joined(titles.front().text, titles.back().text);
    // Where the judgement has been used, the figures tell the two goals apart.
    if (!texts_.insert(text).second && !facts.empty())
      text = facts.size() == 1 ? facts.front() : joined(facts.front(), facts.back());
    assembly_.add({.lookahead = assembly_.advice.lookahead},
                  {.name = name, .text = text, .body = all.items.size() == 1 ? all.items.front() : all});
  }

 private:
  rules::Test test_of(rules::Literal literal) const {
    const rules::Test& test = survey_.columns()[literal.column].test;
    return literal.is_positive ? test : rules::opposite(assembly_.features()[test.feature], test);
  }

  double price_of(rules::Literal required) const {
    return survey_.columns()[required.column].price[required.is_positive ? 1 : 0];
  }

  /// A test against the grain is a safeguard, and not the idea.
  std::optional<rules::Title> title_of(const rules::Veto& veto) const {
    constexpr double clear_grain = 0.5;
    if (veto.size() > 1 || price_of(veto.front()) - price_of(!veto.front()) < clear_grain)
      return std::nullopt;
    const rules::Test test = test_of(!veto.front());
    const Attribute& attribute = vocabulary_.attributes()[test.feature];
    std::optional<rules::Title> title = endlore::title_of(attribute, test);
    if (!title) return std::nullopt;
    // What is "too" much for the defender is simply the aim here.
    replace_all(title->text, " too ", " ");
    if (attribute.type() != AttributeType::Integer || has_either_sign(test)) title->text = sentence_of(test);
    return title;
  }

  std::string sentence_of(const rules::Test& test) const {
    const Attribute& attribute = vocabulary_.attributes()[test.feature];
    return test.is_denied ? attribute.deny(test.low) : attribute.say({test.low, test.high});
  }

  /// Ideas first, then other tests, then alternatives; and in each kind what fewest positions pass.
  std::pair<std::size_t, std::int64_t> rank_of(const rules::Veto& veto) const {
    const rules::BitColumn& bits = survey_.columns()[veto.front().column].bits;
    std::int64_t passing = 0;
    for (const std::uint64_t word : bits) passing += std::popcount(veto.front().is_positive ? ~word : word);
    return {title_of(veto) ? 0 : veto.size(), passing};
  }

  const Survey& survey_;
  const Vocabulary& vocabulary_;
  Assembly& assembly_;
  std::set<std::string> texts_;
};

}  // namespace

void write_goals(const Ladder& ladder, const Terrain& terrain, const Survey& survey,
                 const Vocabulary& vocabulary, Assembly& assembly) {
  Body holding{.kind = Body::All};
  for (const rules::Test& test : terrain.holding()) holding.items.push_back({.test = test});
  if (!holding.items.empty()) assembly.hold(holding.items.size() == 1 ? holding.items.front() : holding);
  GoalWriter writer(survey, vocabulary, assembly);
  for (const Rung& rung : ladder.rungs) {
    for (const rules::PureRule& goal : rung) writer.write(goal);
  }
}

}  // namespace endlore
