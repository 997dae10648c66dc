#include "induce/rules/trees/tree_learners.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "induce/rules/examples/clashes.hpp"
#include "solver/base/interruption.hpp"

namespace endlore::rules {
namespace {

void copy_reachable(const Tree& from, std::size_t number, Tree& to) {
  const std::size_t copy = to.size();
  to.push_back(from[number]);
  for (std::size_t branch = 0; branch < from[number].branches.size(); ++branch) {
    to[copy].branches[branch].node = to.size();
    copy_reachable(from, from[number].branches[branch].node, to);
  }
}

/// Without the nodes that no branch leads to, and with each branch's nodes together.
Tree compacted(const Tree& tree) {
  Tree copy;
  copy_reachable(tree, 0, copy);
  return copy;
}

class Grower {
 public:
  Grower(const Dataset& data, Branching branching) : data_(data), splitter_(data, branching) {}

  Tree grow(std::vector<RowNumber> rows, std::size_t most_tests = every_test) {
    tree_.clear();
    std::vector<Bud> buds;
    add_node(rows, 0, buds);
    for (std::size_t tests = 0; tests < most_tests && !buds.empty(); ++tests) {
      // With no limit the order changes nothing, and the latest rows are still in the cache.
      if (most_tests != every_test) std::swap(*std::ranges::max_element(buds, {}, &Bud::gain), buds.back());
      const Bud bud = buds.back();
      buds.pop_back();
      const std::vector<std::size_t> starts = partition(bud.rows, tree_[bud.number]);
      for (std::size_t branch = 0; branch < tree_[bud.number].branches.size(); ++branch) {
        tree_[bud.number].branches[branch].node = tree_.size();
        add_node(bud.rows.subspan(starts[branch], starts[branch + 1] - starts[branch]), bud.depth + 1, buds);
      }
    }
    for (const Bud& bud : buds) tree_[bud.number].branches.clear();
    return compacted(tree_);
  }

 private:
  /// A node that has its test, and nothing below it yet.
  struct Bud {
    std::size_t number = 0;
    std::span<RowNumber> rows;
    int depth = 0;
    /// In thousandths of a bit, so that rounding errors never break a tie.
    std::int64_t gain = 0;
  };

  void add_node(std::span<RowNumber> rows, int depth, std::vector<Bud>& buds) {
    std::vector<int> totals(data_.classes);
    for (const RowNumber row : rows) ++totals[data_.labels[row]];
    const auto commonest = std::ranges::max_element(totals);
    TreeNode& node =
        tree_.emplace_back(TreeNode{.label = static_cast<std::size_t>(commonest - totals.begin()),
                                    .examples = rows.size(),
                                    .errors = rows.size() - *commonest});
    if (node.errors == 0 || depth == deepest_tree) return;
    const double gain = splitter_.split(rows, totals, node);
    if (!node.is_leaf()) buds.push_back({tree_.size() - 1, rows, depth, std::llround(1000 * gain)});
  }

  /// Orders the rows by branch, and otherwise as they were, which keeps reading them quick.
  /// Returns where each branch starts, and the end.
  std::vector<std::size_t> partition(std::span<RowNumber> rows, const TreeNode& node) {
    const Feature& feature = data_.features[node.test.feature];
    std::vector<std::uint32_t> branch_by_value(feature.is_ordered() ? 0 : feature.unknown() + 1,
                                               static_cast<std::uint32_t>(node.fallback));
    for (std::uint32_t branch = 0; branch < node.branches.size(); ++branch) {
      for (const int value : node.branches[branch].values) branch_by_value[value] = branch;
    }
    std::vector<std::size_t> starts(node.branches.size() + 2);
    scratch_.resize(std::max(scratch_.size(), rows.size()));
    for (std::size_t at = 0; at < rows.size(); ++at) {
      const int value = splitter_.value(node.test.feature, rows[at]);
      const auto branch = feature.is_ordered() ? static_cast<std::uint32_t>(node.branch_for(feature, value))
                                               : branch_by_value[value];
      scratch_[at] = {rows[at], branch};
      ++starts[branch + 2];
    }
    std::partial_sum(starts.begin(), starts.end(), starts.begin());
    for (const auto& [row, branch] : std::span(scratch_).first(rows.size())) rows[starts[branch + 1]++] = row;
    return starts;
  }

  const Dataset& data_;
  Splitter splitter_;
  Tree tree_;
  std::vector<std::pair<RowNumber, std::uint32_t>> scratch_;
};

/// Makes the counts of every node those of these rows.
void recount(Tree& tree, const Dataset& data, std::span<const RowNumber> rows) {
  for (TreeNode& node : tree) node.examples = node.errors = 0;
  for (const RowNumber row : rows) {
    for (TreeNode* node = &tree.front();;) {
      ++node->examples;
      node->errors += std::cmp_equal(node->label, data.labels[row]) ? 0 : 1;
      if (node->is_leaf()) break;
      const std::size_t feature = node->test.feature;
      node = &tree[node->branches[node->branch_for(data.features[feature], data.value(feature, row))].node];
    }
  }
}

}  // namespace

Tree grow_tree(const Dataset& data, std::span<const RowNumber> rows, Branching branching,
               std::size_t most_tests) {
  return Grower(data, branching).grow({rows.begin(), rows.end()}, most_tests);
}

WindowedTree grow_by_windowing(const Dataset& data, std::span<const RowNumber> rows) {
  Grower grower(data, Branching::ByValueOrOrder);
  std::vector<RowNumber> window;
  std::vector<bool> is_in_window(data.size());
  const auto admit = [&](RowNumber row) {
    window.push_back(row);
    is_in_window[row] = true;
  };
  std::vector<bool> has_class(data.classes);
  for (const RowNumber row : rows) {
    if (!has_class[data.labels[row]]) admit(row);
    has_class[data.labels[row]] = true;
  }
  // Were only the wrong rows of a clash admitted, its rarer class could win.
  for (const std::vector<RowNumber>& clash : clashes_in(data, rows)) {
    for (const RowNumber row : clash) {
      if (!is_in_window[row]) admit(row);
    }
  }
  // On noise nearly every row comes in, a few at a time, and each new tree gets others wrong.
  const std::size_t most_grown = 600'000 + (2 * rows.size());
  for (std::size_t grown = 0;; grown += window.size()) {
    if (3 * window.size() > (2 * rows.size()) + 300 || grown > most_grown)
      return {.tree = grower.grow({rows.begin(), rows.end()}), .window = rows.size()};
    Tree tree = grower.grow(window);
    std::vector<RowNumber> wrong;
    for (const RowNumber row : rows) {
      if (row % 4096 == 0) stop_if_interrupted();
      if (is_in_window[row]) continue;
      const TreeNode& leaf =
          leaf_for(tree, data.features, [&](std::size_t feature) { return data.value(feature, row); });
      if (std::cmp_not_equal(leaf.label, data.labels[row])) wrong.push_back(row);
    }
    if (wrong.empty()) {
      recount(tree, data, rows);
      return {.tree = std::move(tree), .window = window.size()};
    }
    // Spread evenly, since files are often sorted.
    const std::size_t wanted = std::min(wrong.size(), 1 + (window.size() / 4));
    for (std::size_t taken = 0; taken < wanted; ++taken) admit(wrong[taken * wrong.size() / wanted]);
  }
}

Tree pruned(Tree tree, std::size_t classes) {
  // The number of errors to expect at each node. Laplace's estimate of their rate adds one example of each
  // class, which swamps the leaves if there are many. Cestnik and Bratko's adds two in all, and for two
  // classes is the same.
  constexpr double added = 2;
  const double added_errors = added * (1 - (1 / static_cast<double>(classes)));
  std::vector<double> expected(tree.size());
  for (std::size_t number = tree.size(); number-- > 0;) {
    TreeNode& node = tree[number];
    const auto examples = static_cast<double>(node.examples);
    expected[number] = examples * (static_cast<double>(node.errors) + added_errors) / (examples + added);
    double below = 0;
    for (const TreeNode::Branch& branch : node.branches) below += expected[branch.node];
    const bool changes_nothing = std::ranges::all_of(node.branches, [&](const TreeNode::Branch& branch) {
      return tree[branch.node].is_leaf() && tree[branch.node].label == node.label;
    });
    if (expected[number] <= below || changes_nothing) {
      node.branches.clear();
    } else {
      expected[number] = below;
    }
  }
  return compacted(tree);
}

}  // namespace endlore::rules
