#pragma once

#include <vector>

#include "induce/rules/draft.hpp"

namespace endlore::rules {

/// A node's *care set*: the examples whose class comes out right or wrong according to its value.
struct Care {
  const Node* node = nullptr;
  /// `Leaf` for the whole formula of a case.
  Node::Kind parent = Node::Leaf;
  /// Those that need the node to be true, by whether it is.
  ExampleSet hits{};
  ExampleSet misses{};
  /// Those that need it to be false, by whether it is not.
  ExampleSet false_alarms{};
  ExampleSet rejections{};

  /// How many more errors there would be without the node.
  std::int64_t worth() const {
    return parent == Node::All ? rejections.size() - misses.size() : hits.size() - false_alarms.size();
  }
};

/// For every node, in the order of their ids. The draft's nodes must be numbered, and outlive the result.
std::vector<Care> care_sets(const TestMatrix& matrix, const Draft& draft);

std::int64_t errors_of(const TestMatrix& matrix, const Draft& draft);

}  // namespace endlore::rules
