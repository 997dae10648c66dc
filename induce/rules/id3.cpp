#include "induce/rules/id3.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace endlore::rules {
namespace {

double x_log_x(std::int64_t x) {
  return x <= 1 ? 0 : static_cast<double>(x) * std::log2(static_cast<double>(x));
}

struct Split {
  std::size_t column = 0;
  /// In thousandths of a bit over all the examples, so that rounding errors never break a tie.
  std::int64_t gain = -1;
};

/// A leaf that may still be split.
struct Bud {
  Leaf leaf;
  /// By class.
  std::vector<Counts> counts;
  Split split;
};

std::int64_t size_of(const Leaf& leaf) {
  std::int64_t size = 0;
  for (const ExampleSet& set : leaf.examples) size += set.size();
  return size;
}

Split best_split(const Leaf& leaf, const std::vector<Counts>& counts) {
  const std::int64_t all = size_of(leaf);
  Split best;
  if (leaf.examples[leaf.majority()].size() == all) return best;
  double entropy = x_log_x(all);
  for (const ExampleSet& set : leaf.examples) entropy -= x_log_x(set.size());
  for (std::size_t column = 0; column < counts.front().size(); ++column) {
    std::int64_t passing = 0;
    for (const Counts& of_class : counts) passing += of_class[column];
    if (passing == 0 || passing == all) continue;
    double left = x_log_x(passing) + x_log_x(all - passing);
    for (std::size_t label = 0; label < counts.size(); ++label) {
      left -= x_log_x(counts[label][column]) + x_log_x(leaf.examples[label].size() - counts[label][column]);
    }
    if (const std::int64_t gain = std::llround(1000 * (entropy - left)); gain > best.gain)
      best = {.column = column, .gain = gain};
  }
  return best;
}

Bud bud_of(const TestMatrix& matrix, Leaf leaf) {
  std::vector<Counts> counts;
  counts.reserve(leaf.examples.size());
  for (const ExampleSet& set : leaf.examples) counts.push_back(matrix.count(set));
  const Split split = best_split(leaf, counts);
  return {.leaf = std::move(leaf), .counts = std::move(counts), .split = split};
}

Leaf branch(const TestMatrix& matrix, const Leaf& parent, Literal literal) {
  Leaf child{.path = parent.path, .examples = {}};
  child.path.push_back(literal);
  for (const ExampleSet& set : parent.examples) child.examples.push_back(matrix.passing(set, literal));
  return child;
}

/// Turns the bud into its larger branch and returns the smaller, which alone has to be counted.
Bud split_off(const TestMatrix& matrix, Bud& bud) {
  const Literal literal{.column = bud.split.column};
  Leaf smaller = branch(matrix, bud.leaf, literal);
  bud.leaf = branch(matrix, bud.leaf, !literal);
  if (size_of(smaller) > size_of(bud.leaf)) std::swap(smaller, bud.leaf);
  Bud other = bud_of(matrix, std::move(smaller));
  for (std::size_t label = 0; label < bud.counts.size(); ++label) {
    std::ranges::transform(bud.counts[label], other.counts[label], bud.counts[label].begin(), std::minus());
  }
  bud.split = best_split(bud.leaf, bud.counts);
  return other;
}

}  // namespace

std::size_t Leaf::majority() const {
  return static_cast<std::size_t>(std::ranges::max_element(examples, {}, &ExampleSet::size) -
                                  examples.begin());
}

std::vector<Leaf> grow_tree(const TestMatrix& matrix, std::vector<ExampleSet> examples_by_class,
                            std::size_t most_leaves) {
  std::vector<Bud> buds;
  buds.push_back(bud_of(matrix, {.path = {}, .examples = std::move(examples_by_class)}));
  while (buds.size() < most_leaves) {
    const auto best = std::ranges::max_element(buds, {}, [](const Bud& bud) { return bud.split.gain; });
    if (best->split.gain < 0) break;
    Bud other = split_off(matrix, *best);
    buds.insert(best + 1, std::move(other));
  }
  std::vector<Leaf> leaves;
  leaves.reserve(buds.size());
  for (Bud& bud : buds) leaves.push_back(std::move(bud.leaf));
  return leaves;
}

}  // namespace endlore::rules
