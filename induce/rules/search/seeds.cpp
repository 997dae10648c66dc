#include "induce/rules/search/seeds.hpp"

#include <algorithm>

#include "induce/rules/trees/tree_learners.hpp"

namespace endlore::rules {
namespace {

Node formula_for_branch(const TestMatrix& matrix, const TreeNode& node, std::size_t branch) {
  if (matrix.features()[node.test.feature].is_ordered()) {
    const Node passes = formula_for(matrix, node.test);
    return branch == 0 ? passes : negated(passes);
  }
  // Of two branches, the one with fewer values says it more briefly.
  const bool by_other = node.branches.size() == 2 &&
                        node.branches[1 - branch].values.size() < node.branches[branch].values.size();
  Node any{.kind = Node::Any};
  for (const int value : node.branches[by_other ? 1 - branch : branch].values)
    any.items.push_back(formula_for(matrix, {.feature = node.test.feature, .low = value, .high = value}));
  return by_other ? negated(any) : any;
}

/// Holds for the examples that end, from this node, in a leaf of the class.
Node formula_for_class(const TestMatrix& matrix, const Tree& tree, const TreeNode& node, std::size_t label) {
  if (node.is_leaf()) return {.kind = node.label == label ? Node::All : Node::Any};
  Node any{.kind = Node::Any};
  for (std::size_t branch = 0; branch < node.branches.size(); ++branch) {
    Node below = formula_for_class(matrix, tree, tree[node.branches[branch].node], label);
    if (!never_holds(below))
      any.items.push_back(
          {.kind = Node::All, .items = {formula_for_branch(matrix, node, branch), std::move(below)}});
  }
  return tidied(std::move(any));
}

}  // namespace

std::vector<RowNumber> similar_together(const Dataset& data) {
  constexpr std::size_t clusters = 256;
  constexpr std::size_t enough_rows = 20'000;
  std::vector<RowNumber> rows = data.all_rows();
  std::vector<RowNumber> sample = rows;
  std::erase_if(sample, [&](RowNumber row) { return row % (1 + (rows.size() / enough_rows)) != 0; });
  const Tree tree = grow_tree(data, sample, Branching::BySubset, clusters);
  std::vector<std::size_t> places(rows.size());
  for (const RowNumber row : rows) {
    const TreeNode& leaf =
        leaf_for(tree, data.features, [&](std::size_t feature) { return data.value(feature, row); });
    places[row] = (data.labels[row] * tree.size()) + (&leaf - tree.data());
  }
  std::ranges::stable_sort(rows, {}, [&](RowNumber row) { return places[row]; });
  return rows;
}

std::optional<Scored> rules_from_a_tree(const Search& search, const Network& blank) {
  // As rules a tree is larger, until the tests that need not be repeated are dropped.
  for (auto tests = static_cast<std::size_t>(search.taste.most_conditions); tests > 0; tests /= 2) {
    const Tree tree = grow_tree(search.data, search.rows, Branching::BySubset, tests);
    Network network = blank;
    for (const auto [label, number] : blank.cases)
      network.formulas[number] = formula_for_class(search.matrix, tree, tree.front(), label);
    if (Scored found = search.polished(network); found.burden.conditions <= search.taste.most_conditions)
      return found;
  }
  return std::nullopt;
}

}  // namespace endlore::rules
