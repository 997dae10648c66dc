#include "induce/rules/search/formula.hpp"

#include <algorithm>
#include <iterator>

namespace endlore::rules {

Node tidied(Node node) {
  for (std::size_t at = 0; at < node.items.size();) {
    if (node.items[at].kind != Node::Leaf) node.items[at] = tidied(std::move(node.items[at]));
    Node& item = node.items[at];
    if (item.kind != node.kind && item.kind != Node::Leaf && item.items.empty()) return std::move(item);
    if (item.kind != node.kind) {
      ++at;
      continue;
    }
    std::vector<Node> inner = std::move(item.items);
    const auto place = node.items.erase(node.items.begin() + static_cast<std::ptrdiff_t>(at));
    node.items.insert(place, std::move_iterator(inner.begin()), std::move_iterator(inner.end()));
    at += inner.size();
  }
  return node.items.size() == 1 ? std::move(node.items.front()) : std::move(node);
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

Node formula_for(const TestMatrix& matrix, const Test& test) {
  Node all{.kind = Node::All};
  for (std::size_t column = 0; column < matrix.columns(); ++column) {
    const Test known = matrix.test_of({.column = column});
    if (known.feature != test.feature) continue;
    const Feature& feature = matrix.feature_of({.column = column});
    const bool is_bound = feature.is_ordered() || feature.high == 1;
    if (known.high == test.high) all.items.push_back({.literal = {.column = column}});
    if (is_bound && known.high == test.low - 1)
      all.items.push_back({.literal = {.column = column, .is_positive = false}});
  }
  return test.is_denied ? negated(all) : all;
}

}  // namespace endlore::rules
