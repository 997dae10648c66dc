#pragma once

#include <vector>

#include "induce/rules/test_matrix.hpp"

namespace endlore::rules {

struct Leaf {
  /// The tests on the way from the root.
  std::vector<Literal> path;
  /// The examples that reach it, by class.
  std::vector<ExampleSet> examples;

  /// The first of the commonest classes.
  std::size_t majority() const;
};

/// Quinlan's ID3 with two-way splits. The leaf whose split gains most information is split first, until there
/// are `most_leaves` or no test tells apart examples of different classes. Ties go to the earlier test.
std::vector<Leaf> grow_tree(const TestMatrix& matrix, std::vector<ExampleSet> examples_by_class,
                            std::size_t most_leaves);

}  // namespace endlore::rules
