#pragma once

#include <vector>

#include "induce/rules/book/book.hpp"
#include "induce/rules/search/formula.hpp"

namespace endlore::rules {

/// Concepts as formulas over the columns of a test matrix, and over each other. A leaf whose column is
/// `columns + n` mentions concept n.
struct Network {
  std::size_t columns = 0;
  /// By concept.
  std::vector<Node> formulas;
  std::vector<Book::Case> cases;
  std::size_t otherwise = 0;

  bool is_mention(const Node& node) const {
    return node.kind == Node::Leaf && node.literal.column >= columns;
  }
  std::size_t mentioned(const Node& node) const { return node.literal.column - columns; }
  /// For each concept, whether a case leads to it.
  std::vector<bool> in_use() const;
};

/// What the rule of one concept may test.
struct Scope {
  std::vector<std::size_t> columns{};
  /// All come later than this one.
  std::vector<std::size_t> concepts{};
  bool is_fixed = false;
};

/// The examples for which a formula holds, given those for which each concept does.
BitColumn evaluate(const TestMatrix& matrix, const Node& formula, const std::vector<BitColumn>& concepts);

/// Evaluates the first `count` concepts anew. Each must mention only later ones.
void evaluate_concepts(const TestMatrix& matrix, const Network& network, std::size_t count,
                       std::vector<BitColumn>& concepts);

/// The examples that get the wrong class.
BitColumn misclassified(const TestMatrix& matrix, const Network& network,
                        const std::vector<BitColumn>& concepts);

/// The same, if one concept had the opposite value on every example.
BitColumn misclassified_if_flipped(const TestMatrix& matrix, const Network& network,
                                   std::vector<BitColumn> concepts, std::size_t number);

/// The same, with every concept evaluated afresh.
ExampleSet errors_of(const TestMatrix& matrix, const Network& network);

ExampleSet members_of(const BitColumn& column);

}  // namespace endlore::rules
