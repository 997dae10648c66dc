#include "induce/rules/search/taste.hpp"

#include <algorithm>
#include <limits>

namespace endlore::rules {
namespace {

constexpr double price_of_a_level_too_many = 6;
constexpr std::size_t most_alternatives = 3;
/// Of tests that serve equally, that of the earlier feature wins, since the simplest come first.
constexpr double price_of_a_later_feature = 1e-4;

/// How a formula reads once the lists that make it too long or too deep are concepts of their own.
struct Shape {
  /// What stays in the rule itself: its conditions, and how deep its lists nest.
  int length = 0;
  int depth = 0;
  /// The longest chain of such concepts below it.
  int levels = 0;
  /// Over the whole formula.
  int leaves = 0;
  int lists = 0;
  int named = 0;
  /// The items that are too many for their lists.
  int excess = 0;
};

/// Names lists so that no rule has more than `longest` conditions, if that can be helped.
Shape plan_names(const Network& network, Node& formula, int longest) {
  formula.is_named = false;
  if (formula.kind == Node::Leaf) {
    // A denied mention is written as a list of one.
    return {.length = 1,
            .depth = network.is_mention(formula) && !formula.literal.is_positive ? 1 : 0,
            .leaves = 1};
  }
  const int items = static_cast<int>(formula.items.size());
  Shape shape{.depth = 1, .lists = 1, .excess = std::max(0, items - static_cast<int>(most_items_in_a_list))};
  std::vector<Shape> parts;
  parts.reserve(formula.items.size());
  const auto name = [&](std::size_t item) {
    formula.items[item].is_named = true;
    shape.length -= parts[item].length - 1;
    parts[item].length = 1;
    parts[item].depth = 0;
    ++parts[item].levels;
    ++shape.named;
  };
  for (Node& item : formula.items) {
    shape.length += parts.emplace_back(plan_names(network, item, longest)).length;
    if (parts.back().depth == deepest_list) name(parts.size() - 1);
  }
  while (shape.length > std::max(longest, items))
    name(static_cast<std::size_t>(std::ranges::max_element(parts, {}, &Shape::length) - parts.begin()));
  for (const Shape& part : parts) {
    shape.depth = std::max(shape.depth, part.depth + 1);
    shape.levels = std::max(shape.levels, part.levels);
    shape.leaves += part.leaves;
    shape.lists += part.lists;
    shape.named += part.named;
    shape.excess += part.excess;
  }
  return shape;
}

void add_nested(const Taste& taste, const Network& network, Node& formula, Burden& burden) {
  const Shape shape = plan_names(network, formula, taste.longest_rule);
  burden.conditions += shape.leaves + shape.named;
  burden.charges += (taste.price_of_a_list * shape.lists) + shape.excess +
                    ((taste.price_of_a_name - 1) * shape.named) +
                    (price_of_a_level_too_many * std::max(0, shape.levels - taste.most_levels));
}

/// Two bounds on one number are one test.
int tests_in_rule(const TestMatrix& matrix, const Taste& taste, Node& rule, Burden& burden) {
  std::vector<std::size_t> features;
  std::vector<std::size_t> bounded;
  for_each_item(rule, [&](Node& node) {
    node.is_named = false;
    if (node.kind == Node::Any) burden.charges += taste.price_of_a_list;
    for (const Node& item : node.items) {
      if (item.kind != Node::Leaf) continue;
      const std::size_t feature = matrix.tests()[item.literal.column].feature;
      const bool is_bound = node.kind == Node::All && matrix.feature_of(item.literal).is_ordered();
      if (is_bound && std::ranges::count(bounded, feature) > 0) {
        burden.charges += price_of_a_later_feature;
        continue;
      }
      if (is_bound) bounded.push_back(feature);
      if (std::ranges::count(features, feature) > 0) burden.charges = std::numeric_limits<double>::infinity();
      features.push_back(feature);
    }
    if (node.kind == Node::Leaf)
      burden.charges +=
          price_of_a_later_feature * static_cast<double>(matrix.tests()[node.literal.column].feature);
  });
  if (features.size() > most_items_in_a_list) burden.charges = std::numeric_limits<double>::infinity();
  return rule.kind == Node::Leaf ? 1 : static_cast<int>(features.size());
}

/// The named groups that it takes to keep a list short.
int groups_for(std::size_t items) {
  if (items <= most_items_in_a_list) return 0;
  const std::size_t groups = (items + most_items_in_a_list - 1) / most_items_in_a_list;
  return static_cast<int>(groups) + groups_for(groups);
}

void add_flat(const TestMatrix& matrix, const Taste& taste, Node& formula, Burden& burden) {
  if (never_holds(formula)) return;
  if (!nests_flatly(formula)) burden.charges = std::numeric_limits<double>::infinity();
  const std::span<Node> rules = rules_in(formula);
  burden.conditions += 1 + groups_for(rules.size());
  for (Node& rule : rules) {
    const int tests = tests_in_rule(matrix, taste, rule, burden);
    rule.is_named = tests > 1 && rules.size() > 1;
    burden.conditions += tests + (rule.is_named ? 1 : 0);
  }
}

}  // namespace

Burden burden_of(const TestMatrix& matrix, const Taste& taste, Network& network) {
  const std::vector<bool> in_use = network.in_use();
  std::vector<const Feature*> paid_for;
  Burden burden;
  if (taste.form == Taste::Nested && network.cases.size() > 1)
    burden.conditions = static_cast<int>(network.cases.size());
  for (std::size_t number = 0; number < in_use.size(); ++number) {
    if (!in_use[number]) continue;
    taste.form == Taste::Flat ? add_flat(matrix, taste, network.formulas[number], burden)
                              : add_nested(taste, network, network.formulas[number], burden);
    for_each_item(network.formulas[number], [&](const Node& node) {
      if (node.kind != Node::Leaf || network.is_mention(node)) return;
      const Feature& feature = matrix.feature_of(node.literal);
      if (feature.conditions == 0 || std::ranges::count(paid_for, &feature) > 0) return;
      paid_for.push_back(&feature);
      burden.conditions += feature.conditions;
    });
  }
  return burden;
}

bool nests_flatly(const Node& formula) {
  if (formula.kind == Node::Any) return std::ranges::all_of(formula.items, nests_flatly);
  return std::ranges::all_of(formula.items, [](const Node& item) {
    return item.items.size() <= most_alternatives &&
           std::ranges::all_of(item.items,
                               [](const Node& alternative) { return alternative.kind == Node::Leaf; });
  });
}

}  // namespace endlore::rules
