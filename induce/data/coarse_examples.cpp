#include "induce/data/coarse_examples.hpp"

#include <fmt/core.h>

#include "induce/rules/trees/tree_learners.hpp"
#include "solver/base/error.hpp"

namespace endlore::data {
namespace {

using Rows = std::span<const rules::RowNumber>;

constexpr std::size_t few_cuts = 32;
constexpr std::size_t most_tests = 20'000;
constexpr std::size_t most_test_bits = std::size_t{1} << 32;

/// The median of a number, and otherwise the commonest value.
int usual_value(const rules::Feature& feature, const std::vector<std::size_t>& counts, std::size_t known) {
  if (!feature.is_ordered()) return static_cast<int>(std::ranges::max_element(counts) - counts.begin());
  int value = 0;
  for (std::size_t passed = counts[0]; 2 * passed < known;) passed += counts[++value];
  return value;
}

/// Half are spread evenly over the rows. The others are those of an exact tree, nearest its root first.
std::set<double> best_cuts(const rules::Feature& feature, std::size_t number,
                           const std::vector<std::size_t>& counts, std::size_t known,
                           const rules::Tree& tree) {
  std::vector<const rules::TreeNode*> splits;
  for (const rules::TreeNode& node : tree) {
    if (!node.is_leaf() && node.test.feature == number) splits.push_back(&node);
  }
  std::ranges::stable_sort(splits, std::greater(), &rules::TreeNode::examples);
  std::set<double> cuts;
  for (std::size_t at = 0; at < splits.size() && cuts.size() < 2 * few_cuts; ++at)
    cuts.insert(feature.cuts[splits[at]->test.high]);
  std::size_t passed = 0;
  for (int value = 0; value < feature.high && known > 0; ++value) {
    const std::size_t band = passed * few_cuts / known;
    passed += counts[value];
    if (passed * few_cuts / known > band) cuts.insert(feature.cuts[value]);
  }
  return cuts;
}

}  // namespace

rules::Dataset coarse_examples(const rules::Dataset& data, Rows rows,
                               const std::map<std::string, std::set<double>>& wanted) {
  std::vector<rules::Feature> features = data.features;
  rules::Tree tree;
  std::size_t tests = 0;
  for (std::size_t number = 0; number < features.size(); ++number) {
    const rules::Feature& fine = data.features[number];
    rules::Feature& feature = features[number];
    std::vector<std::size_t> counts(fine.unknown() + 1);
    for (const rules::RowNumber row : rows) ++counts[data.columns[number][row]];
    const std::size_t known = rows.size() - counts.back();
    counts.pop_back();
    if (fine.cuts.size() > 2 * few_cuts) {
      if (tree.empty()) tree = rules::grow_tree(data, rows, rules::Branching::BySubset);
      std::set<double> cuts = best_cuts(fine, number, counts, known, tree);
      if (const auto named = wanted.find(fine.name); named != wanted.end())
        cuts.insert(named->second.begin(), named->second.end());
      feature.cuts.assign(cuts.begin(), cuts.end());
      feature.high = static_cast<int>(cuts.size());
    }
    feature.usual = rules::same_value(fine, usual_value(fine, counts, known), feature);
    tests += feature.high;
  }
  if (const std::size_t limit = std::min(most_tests, most_test_bits / rows.size()); tests > limit) {
    throw InputError(fmt::format(
        "its columns allow {} tests, and with so many rows the structured method takes {}. Leave some "
        "out with --ignore, or choose another --method",
        tests, limit));
  }
  rules::Dataset examples{.features = features, .classes = data.classes};
  for (const rules::RowNumber row : rows) {
    const auto value_of = [&](std::size_t number) {
      const rules::Feature& fine = data.features[number];
      const int value = data.value(number, row);
      return value == fine.unknown() ? features[number].usual
                                     : rules::same_value(fine, value, features[number]);
    };
    examples.add(value_of, data.labels[row]);
  }
  return examples;
}

rules::Structure restated(rules::Structure structure, const std::vector<rules::Feature>& from,
                          const std::vector<rules::Feature>& to) {
  const auto restate = [&](rules::Test& test) {
    for (int* const bound : {&test.low, &test.high})
      *bound = rules::same_value(from[test.feature], *bound, to[test.feature]);
  };
  for (rules::Structure::Part& part : structure.parts) {
    for (rules::Structure::Example& example : part.examples) std::ranges::for_each(example.values, restate);
    if (!part.rule) continue;
    rules::for_each_item(*part.rule, [&](rules::Body& item) {
      if (item.kind == rules::Body::IsTest) restate(item.test);
    });
  }
  return structure;
}

}  // namespace endlore::data
