#pragma once

#include <cstdint>
#include <vector>

#include "induce/rules/test_matrix.hpp"

namespace endlore::rules {

inline constexpr std::size_t most_items_in_a_list = 7;

/// A formula over the columns of a test matrix. An empty `All` is true, and an empty `Any` is false.
struct Node {
  enum Kind : std::uint8_t { Leaf, All, Any };

  Kind kind = Leaf;
  Literal literal{};
  std::vector<Node> items{};
  /// Tells it from the other nodes of a draft while they are edited. 0 until `number_nodes`.
  std::size_t id = 0;
  /// In a network: whether the list will be a concept of its own.
  bool is_named = false;
};

Node list_of(Node::Kind kind, const std::vector<Literal>& literals);
Node negated(Node node);
bool always_holds(const Node& formula);
/// Without constants, lists of one, and lists that stand directly in one of their kind.
Node tidied(Node node);

/// A few tests, some of them in short lists of alternatives, and no attribute tested in two places.
bool is_readable_rule(const Node& rule, const TestMatrix& matrix);

/// Rules that are still being shaped. The first case whose formula holds gives the class.
struct Draft {
  struct Case {
    std::size_t label = 0;
    /// Always an `Any`. The `All`s directly in it are the rules that will get names.
    Node formula;
  };

  std::vector<Case> cases;
  std::size_t otherwise = 0;

  /// Gives the nodes the ids 1, 2, and so on, each before its items.
  void number_nodes();
  /// Null if the node is gone.
  Node* find(std::size_t id);
  /// Makes each formula `tidied`, but still an `Any`.
  void tidy();

  /// The conditions of the book that it will become.
  int size(const TestMatrix& matrix) const;
  /// The lists of alternatives within rules.
  int inner_lists() const;
  /// Whether each rule is short and shallow enough to read.
  bool is_readable(const TestMatrix& matrix) const;
};

}  // namespace endlore::rules
