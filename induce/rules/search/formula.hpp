#pragma once

#include <vector>

#include "induce/rules/examples/test_matrix.hpp"

namespace endlore::rules {

/// A formula over the columns of a test matrix. An empty `All` is true, and an empty `Any` is false.
struct Node {
  enum Kind : std::uint8_t { Leaf, All, Any };

  Kind kind = Leaf;
  Literal literal{};
  std::vector<Node> items{};
  /// Whether the list will be a concept of its own.
  bool is_named = false;
};

Node negated(Node node);
bool always_holds(const Node& formula);
inline bool never_holds(const Node& tidy_formula) {
  return tidy_formula.kind == Node::Any && tidy_formula.items.empty();
}
/// Without constants, lists of one, and lists that stand directly in one of their kind.
Node tidied(Node node);

/// For a matrix that has every test of its features.
Node formula_for(const TestMatrix& matrix, const Test& test);

}  // namespace endlore::rules
