#include "induce/rules/book/book.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include <span>

namespace endlore::rules {
namespace {

int count_items(const Body& body, Body::Kind kind) {
  int found = 0;
  for_each_item(body, [&](const Body& item) { found += item.kind == kind ? 1 : 0; });
  return found;
}

int count_items(const Book& book, Body::Kind kind) {
  int found = 0;
  for (const Concept& one : book.concepts) found += count_items(one.body, kind);
  return found;
}

void reach(const Book& book, std::size_t number, int level, std::vector<int>& levels) {
  if (levels[number] >= level) return;
  levels[number] = level;
  for_each_item(book.concepts[number].body, [&](const Body& item) {
    if (item.kind == Body::IsConcept) reach(book, item.mention, level + 1, levels);
  });
}

}  // namespace

std::uint64_t Verification::examples() const { return std::reduce(totals.begin(), totals.end()); }

std::uint64_t Verification::errors() const {
  std::uint64_t sum = 0;
  for (const Mistake& mistake : mistakes) sum += mistake.count;
  return sum;
}

std::vector<std::string> Book::class_names() const {
  std::vector<std::string> names;
  names.reserve(classes.size());
  for (const Class& one : classes) names.push_back(one.name);
  return names;
}

int Book::tests() const {
  const auto splits = std::ranges::count_if(tree, [](const TreeNode& node) { return !node.is_leaf(); });
  return count_items(*this, Body::IsTest) + static_cast<int>(splits);
}

int Book::conditions() const {
  return tests() + count_items(*this, Body::IsConcept) + conditions_in(features) +
         (top_is_rule() ? 0 : static_cast<int>(cases.size()));
}

std::vector<int> Book::concept_levels() const {
  std::vector<int> levels(concepts.size());
  for (std::size_t number = 0; number < concepts.size(); ++number)
    reach(*this, number, top_is_rule() ? 1 : 2, levels);
  return levels;
}

int Book::levels() const { return concepts.empty() ? 1 : std::ranges::max(concept_levels()); }

void add_item(const std::vector<Feature>& features, Body& list, Body item) {
  const bool is_bound =
      list.kind == Body::All && item.kind == Body::IsTest && features[item.test.feature].is_ordered();
  for (Body& earlier : list.items) {
    if (!is_bound || earlier.kind != Body::IsTest || earlier.test.feature != item.test.feature) continue;
    const Test both{.feature = item.test.feature,
                    .low = std::max(earlier.test.low, item.test.low),
                    .high = std::min(earlier.test.high, item.test.high)};
    if (both.low > both.high) continue;
    earlier.test = both;
    return;
  }
  list.items.push_back(std::move(item));
}

std::size_t include_feature(Rules& rules, const Feature& feature) {
  const auto found = std::ranges::find(rules.features, feature.name, &Feature::name);
  const auto number = static_cast<std::size_t>(found - rules.features.begin());
  if (number == rules.features.size()) rules.features.push_back(feature);
  return number;
}

std::vector<Test> plain_tests_of(const Body& body) {
  std::vector<Test> tests;
  for (const Body& item :
       body.kind == Body::All ? std::span<const Body>(body.items) : std::span<const Body>(&body, 1)) {
    if (item.kind == Body::IsTest) tests.push_back(item.test);
  }
  return tests;
}

int conditions_in(const std::vector<Feature>& features) {
  int sum = 0;
  for (const Feature& feature : features) sum += feature.conditions;
  return sum;
}

int conditions_in(const Body& body) {
  return count_items(body, Body::IsTest) + count_items(body, Body::IsConcept);
}

void add_tests_of(Body& body, std::vector<Test*>& tests) {
  for_each_item(body, [&](Body& item) {
    if (item.kind == Body::IsTest) tests.push_back(&item.test);
  });
}

void drop_unused_features(Book& book) {
  std::vector<Test*> tests;
  for (Concept& one : book.concepts) add_tests_of(one.body, tests);
  for (TreeNode& node : book.tree) {
    if (!node.is_leaf()) tests.push_back(&node.test);
  }
  drop_unused_features(book.features, tests);
}

void drop_unused_features(std::vector<Feature>& features, const std::vector<Test*>& tests) {
  const auto for_each_test = [&](auto visit) {
    for (Test* const test : tests) visit(*test);
  };
  std::vector<Feature> used;
  std::vector<std::set<double>> cuts;
  std::map<std::size_t, std::size_t> renumbered;
  for_each_test([&](const Test& test) {
    const Feature& feature = features[test.feature];
    const auto [entry, is_new] = renumbered.try_emplace(test.feature, used.size());
    if (is_new) used.push_back(feature);
    cuts.resize(used.size());
    if (feature.type != Feature::Number) return;
    if (test.low > 0) cuts[entry->second].insert(feature.cuts[test.low - 1]);
    if (test.high < feature.high) cuts[entry->second].insert(feature.cuts[test.high]);
  });
  for (const auto& [old, number] : renumbered) {
    Feature& feature = used[number];
    if (feature.type != Feature::Number) continue;
    feature.cuts.assign(cuts[number].begin(), cuts[number].end());
    feature.high = static_cast<int>(feature.cuts.size());
    feature.usual = same_value(features[old], feature.usual, feature);
  }
  for_each_test([&](Test& test) {
    const Feature& old = features[test.feature];
    test.feature = renumbered[test.feature];
    if (old.type != Feature::Number) return;
    test.low = same_value(old, test.low, used[test.feature]);
    test.high = same_value(old, test.high, used[test.feature]);
  });
  features = std::move(used);
}

}  // namespace endlore::rules
