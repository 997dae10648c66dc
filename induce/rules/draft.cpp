#include "induce/rules/draft.hpp"

#include <algorithm>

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

bool fits(const Node& node, int levels) {
  const auto item_fits = [&](const Node& item) { return fits(item, levels - 1); };
  return node.kind == Node::Leaf || (levels > 0 && node.items.size() <= most_items_in_a_list &&
                                     std::ranges::all_of(node.items, item_fits));
}

std::size_t leaves_in(const Node& node) {
  std::size_t leaves = node.kind == Node::Leaf ? 1 : 0;
  for (const Node& item : node.items) leaves += leaves_in(item);
  return leaves;
}

}  // namespace

Node list_of(Node::Kind kind, const std::vector<Literal>& literals) {
  Node list{.kind = kind};
  for (const Literal literal : literals) list.items.push_back({.literal = literal});
  return list;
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

bool Draft::is_readable() const {
  constexpr std::size_t most_tests_in_a_rule = 8;
  const auto rule_fits = [](const Node& rule) {
    return fits(rule, 2) && leaves_in(rule) <= most_tests_in_a_rule;
  };
  return std::ranges::all_of(
      cases, [&](const Case& one) { return std::ranges::all_of(one.formula.items, rule_fits); });
}

}  // namespace endlore::rules
