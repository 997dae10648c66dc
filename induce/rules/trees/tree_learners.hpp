#pragma once

#include <limits>
#include <span>

#include "induce/rules/trees/splitter.hpp"

namespace endlore::rules {

inline constexpr std::size_t every_test = std::numeric_limits<std::size_t>::max();

/// Splits until each leaf has one class, its rows cannot be told apart, or it lies `deepest_tree` deep. Under
/// a limit, the splits that gain most come first. `ByValue` gives Quinlan's ID3, and `BySubset` the trees of
/// ASSISTANT.
Tree grow_tree(const Dataset& data, std::span<const RowNumber> rows, Branching branching,
               std::size_t most_tests = every_test);

struct WindowedTree {
  Tree tree;
  /// How many of the rows it took.
  std::size_t window = 0;
};

/// As ACLS: starts from one row of each class, and adds rows that the tree gets wrong until it fits. Where
/// that would take most of the rows, or very many rounds, it takes them all.
WindowedTree grow_by_windowing(const Dataset& data, std::span<const RowNumber> rows);

/// Niblett and Bratko's method: a node becomes a leaf unless its branches are expected to make fewer errors.
Tree pruned(Tree tree, std::size_t classes);

}  // namespace endlore::rules
