#include "induce/rules/draft.hpp"

#include <algorithm>
#include <utility>

namespace endlore::rules {
namespace {

void number(Node& node, std::size_t& last) {
  node.id = ++last;
  for (Node& item : node.items) number(item, last);
}

Node* find_in(Node& node, std::size_t id) {
  if (node.id == id) return &node;
  for (Node& item : node.items) {
    if (Node* const found = find_in(item, id)) return found;
  }
  return nullptr;
}

/// Two bounds on one number in an `All` are one test.
int tests_in(const Node& node, const TestMatrix& matrix) {
  if (node.kind == Node::Leaf) return 1;
  int tests = 0;
  for (auto item = node.items.begin(); item != node.items.end(); ++item) {
    const auto bounds_the_same = [&](const Node& earlier) {
      return earlier.kind == Node::Leaf &&
             &matrix.feature_of(earlier.literal) == &matrix.feature_of(item->literal);
    };
    const bool merges = node.kind == Node::All && item->kind == Node::Leaf &&
                        matrix.feature_of(item->literal).type == Feature::Integer &&
                        std::any_of(node.items.begin(), item, bounds_the_same);
    tests += merges ? 0 : tests_in(*item, matrix);
  }
  return tests;
}

/// The named groups that it takes to keep a list short.
int groups_for(std::size_t items) {
  if (items <= most_items_in_a_list) return 0;
  const std::size_t groups = (items + most_items_in_a_list - 1) / most_items_in_a_list;
  return static_cast<int>(groups) + groups_for(groups);
}

void collect_features(const Node& node, const TestMatrix& matrix, std::vector<const Feature*>& features) {
  if (node.kind == Node::Leaf) features.push_back(&matrix.feature_of(node.literal));
  for (const Node& item : node.items) collect_features(item, matrix, features);
}

}  // namespace

bool is_readable_rule(const Node& rule, const TestMatrix& matrix) {
  constexpr std::size_t most_alternatives = 3;
  const auto is_leaf = [](const Node& node) { return node.kind == Node::Leaf; };
  const auto is_flat = [&](const Node& item) {
    return item.items.size() <= most_alternatives && std::ranges::all_of(item.items, is_leaf);
  };
  std::vector<const Feature*> features;
  collect_features(rule, matrix, features);
  std::ranges::sort(features);
  const auto distinct = std::unique(features.begin(), features.end()) - features.begin();
  return distinct == tests_in(rule, matrix) && std::cmp_less_equal(distinct, most_items_in_a_list) &&
         std::ranges::all_of(rule.items, is_flat);
}

Node list_of(Node::Kind kind, const std::vector<Literal>& literals) {
  Node list{.kind = kind};
  for (const Literal literal : literals) list.items.push_back({.literal = literal});
  return list;
}

Node tidied(Node node) {
  std::vector<Node> items;
  for (Node& untidy : node.items) {
    Node item = tidied(std::move(untidy));
    if (item.kind == node.kind) {
      std::ranges::move(item.items, std::back_inserter(items));
    } else if (item.kind != Node::Leaf && item.items.empty()) {
      return item;
    } else {
      items.push_back(std::move(item));
    }
  }
  if (items.size() == 1) return std::move(items.front());
  node.items = std::move(items);
  return node;
}

bool always_holds(const Node& formula) {
  const Node plain = tidied(formula);
  return plain.kind == Node::All && plain.items.empty();
}

Node negated(Node node) {
  node.literal = !node.literal;
  if (node.kind != Node::Leaf) node.kind = node.kind == Node::All ? Node::Any : Node::All;
  for (Node& item : node.items) item = negated(std::move(item));
  return node;
}

void Draft::number_nodes() {
  std::size_t last = 0;
  for (Case& one : cases) number(one.formula, last);
}

Node* Draft::find(std::size_t id) {
  for (Case& one : cases) {
    if (Node* const found = find_in(one.formula, id)) return found;
  }
  return nullptr;
}

void Draft::tidy() {
  for (Case& one : cases) {
    one.formula = tidied(std::move(one.formula));
    if (one.formula.kind != Node::Any) one.formula = {.kind = Node::Any, .items = {one.formula}};
  }
}

int Draft::size(const TestMatrix& matrix) const {
  int conditions = 0;
  for (const Case& one : cases) {
    const std::vector<Node>& rules = one.formula.items;
    if (rules.empty()) continue;
    conditions += 1 + groups_for(rules.size());
    for (const Node& rule : rules) {
      const int tests = tests_in(rule, matrix);
      conditions += tests + (tests > 1 && rules.size() > 1 ? 1 : 0);
    }
  }
  return conditions;
}

int Draft::inner_lists() const {
  std::ptrdiff_t lists = 0;
  for (const Case& one : cases) {
    for (const Node& rule : one.formula.items)
      lists += std::ranges::count(rule.items, Node::Any, &Node::kind);
  }
  return static_cast<int>(lists);
}

bool Draft::is_readable(const TestMatrix& matrix) const {
  const auto is_fit = [&](const Node& rule) { return is_readable_rule(rule, matrix); };
  return std::ranges::all_of(cases,
                             [&](const Case& one) { return std::ranges::all_of(one.formula.items, is_fit); });
}

}  // namespace endlore::rules
