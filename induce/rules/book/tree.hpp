#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "induce/rules/book/feature.hpp"

namespace endlore::rules {

inline constexpr int deepest_tree = 200;

struct TreeNode {
  struct Branch {
    /// For a named feature, in rising order.
    std::vector<int> values{};
    std::size_t node = 0;
  };

  /// The commonest class of the examples that came here, their number, and how many had another class.
  std::size_t label = 0;
  std::uint64_t examples = 0;
  std::uint64_t errors = 0;
  /// Names the feature. If that is ordered, the values that pass take the first of two branches.
  Test test{};
  std::vector<Branch> branches{};
  /// The branch for a value that is unknown, or on none.
  std::size_t fallback = 0;

  bool is_leaf() const { return branches.empty(); }

  std::size_t branch_for(const Feature& feature, int value) const {
    if (feature.is_ordered()) return value == feature.unknown() ? fallback : test.holds_for(value) ? 0 : 1;
    for (std::size_t branch = 0; branch < branches.size(); ++branch) {
      if (std::ranges::binary_search(branches[branch].values, value)) return branch;
    }
    return fallback;
  }
};

/// The root comes first, and each node before those below it.
using Tree = std::vector<TreeNode>;

template <typename Measure>
const TreeNode& leaf_for(const Tree& tree, const std::vector<Feature>& features, Measure measure) {
  const TreeNode* node = &tree.front();
  while (!node->is_leaf()) {
    const std::size_t feature = node->test.feature;
    node = &tree[node->branches[node->branch_for(features[feature], measure(feature))].node];
  }
  return *node;
}

}  // namespace endlore::rules
