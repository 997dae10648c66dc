#include "induce/data/induction.hpp"

#include <numeric>
#include <random>
#include <utility>

#include "induce/data/coarse_examples.hpp"
#include "induce/data/confusion.hpp"
#include "induce/rules/book/evaluation.hpp"
#include "induce/rules/book/shown.hpp"
#include "induce/rules/search/learner.hpp"
#include "induce/rules/trees/tree_learners.hpp"

namespace endlore::data {
namespace {

using Rows = std::span<const rules::RowNumber>;

void check(const rules::Book& book, const TrainingSet& set, Rows rows, Confusion& confusion) {
  // The book has fewer features than the data, and fewer cuts.
  std::vector<std::pair<const rules::Codes*, std::vector<int>>> sources;
  for (const rules::Feature& feature : book.features) {
    const auto own = std::ranges::find(set.data.features, feature.name, &rules::Feature::name);
    std::vector<int> values(own->unknown() + 1, feature.unknown());
    for (int value = 0; value <= own->high; ++value) values[value] = rules::same_value(*own, value, feature);
    sources.emplace_back(&set.data.columns[own - set.data.features.begin()], std::move(values));
  }
  rules::RowNumber current = 0;
  rules::Evaluation evaluation(
      book, [&](std::size_t feature) { return sources[feature].second[(*sources[feature].first)[current]]; });
  for (const rules::RowNumber row : rows) {
    current = row;
    evaluation.reset();
    confusion.add(set.data.labels[row], evaluation.label(), set.lines[row]);
  }
}

std::uint64_t errors_on(const rules::Book& book, const TrainingSet& set, Rows rows) {
  Confusion confusion;
  check(book, set, rows, confusion);
  return confusion.summary(set.data.classes).errors();
}

rules::Book blank_book(const TrainingSet& set) {
  rules::Book book;
  book.name = "TOP";
  while (std::ranges::count(set.data.features, book.name, &rules::Feature::name) > 0) book.name += "'";
  for (const std::string& name : set.classes)
    book.classes.push_back({name, "the class is " + rules::shown(name)});
  return book;
}

Induced tree_for(const TrainingSet& set, Rows rows, Method method, bool prunes,
                 std::size_t most_tests = rules::every_test) {
  Induced induced{.book = blank_book(set)};
  rules::Book& book = induced.book;
  if (method == Method::Acls) {
    rules::WindowedTree grown = rules::grow_by_windowing(set.data, rows);
    book.tree = std::move(grown.tree);
    induced.window = grown.window;
  } else {
    book.tree = rules::grow_tree(
        set.data, rows, method == Method::Id3 ? rules::Branching::ByValue : rules::Branching::BySubset,
        most_tests);
  }
  if (method == Method::Assistant && prunes)
    book.tree = rules::pruned(std::move(book.tree), set.data.classes);
  book.features = set.data.features;
  rules::drop_unused_features(book);
  return induced;
}

/// A split counts as one condition, but not one that lists the values of a column of names.
bool fits(const rules::Book& tree, int most_conditions) {
  const auto is_short = [&](const rules::TreeNode& node) {
    if (node.is_leaf() || tree.features[node.test.feature].is_ordered()) return true;
    std::size_t listed = 0;
    std::size_t longest = 0;
    for (const auto& branch : node.branches) {
      listed += branch.values.size();
      longest = std::max(longest, branch.values.size());
    }
    return std::cmp_less_equal(listed - longest, most_conditions);
  };
  return tree.conditions() <= most_conditions && std::ranges::all_of(tree.tree, is_short);
}

/// A tree says each test once for all classes, so it may fit where no rules do.
rules::Book no_worse_than_a_tree(rules::Book book, const TrainingSet& set, Rows rows, int most_conditions) {
  std::uint64_t fewest = errors_on(book, set, rows);
  const auto challenge_with = [&](rules::Book tree) {
    const std::uint64_t errors = errors_on(tree, set, rows);
    if (errors >= fewest || !fits(tree, most_conditions)) return;
    fewest = errors;
    book = std::move(tree);
  };
  // Each class costs a condition, which may leave none for the rules.
  if (book.tests() == 0) challenge_with(tree_for(set, rows, Method::Assistant, false, most_conditions).book);
  for (const auto& [method, prunes] : {std::pair(Method::Assistant, true),
                                       {Method::Assistant, false},
                                       {Method::Id3, false},
                                       {Method::Acls, false}}) {
    if (fewest > 0) challenge_with(tree_for(set, rows, method, prunes).book);
  }
  return book;
}

rules::Book rules_for(const TrainingSet& set, Rows rows, const InductionOptions& options) {
  const rules::Book blank = blank_book(set);
  const rules::Dataset examples = coarse_examples(set.data, rows, options.cuts);
  rules::Book book = rules::learn_rules(
      examples, {.name = blank.name,
                 .classes = blank.classes,
                 .structure = restated(options.structure, set.data.features, examples.features),
                 .most_conditions = options.most_conditions,
                 .effort = options.effort,
                 .progress = options.progress});
  return options.structure.parts.empty()
             ? no_worse_than_a_tree(std::move(book), set, rows, options.most_conditions)
             : book;
}

Induced learn(const TrainingSet& set, Rows rows, const InductionOptions& options) {
  Induced induced = options.method == Method::Structured
                        ? Induced{rules_for(set, rows, options)}
                        : tree_for(set, rows, options.method, options.prunes);
  induced.book.domain = set.class_name;
  induced.book.target = "data";
  return induced;
}

}  // namespace

Induced induce(const TrainingSet& set, const InductionOptions& options) {
  Induced induced = learn(set, set.rows, options);
  Confusion confusion;
  check(induced.book, set, set.rows, confusion);
  induced.book.verification = confusion.summary(set.data.classes);
  return induced;
}

rules::Verification cross_validate(const TrainingSet& set, const InductionOptions& options,
                                   std::size_t folds) {
  std::vector<rules::RowNumber> dealt = set.rows;
  // std::shuffle differs between libraries.
  std::mt19937_64 random(folds);
  for (std::size_t left = dealt.size(); left > 1; --left) std::swap(dealt[left - 1], dealt[random() % left]);
  std::ranges::stable_sort(dealt, {}, [&](rules::RowNumber row) { return set.data.labels[row]; });
  std::vector<std::size_t> fold_of(set.data.size());
  for (std::size_t at = 0; at < dealt.size(); ++at) fold_of[dealt[at]] = at % folds;
  Confusion confusion;
  for (std::size_t fold = 0; fold < folds; ++fold) {
    std::vector<rules::RowNumber> kept;
    std::vector<rules::RowNumber> held_out;
    for (const rules::RowNumber row : set.rows) (fold_of[row] == fold ? held_out : kept).push_back(row);
    InductionOptions own = options;
    own.progress = [&](double share) {
      options.progress((static_cast<double>(fold) + share) / static_cast<double>(folds));
    };
    own.progress(0);
    check(learn(set, kept, own).book, set, held_out, confusion);
  }
  options.progress(1);
  return confusion.summary(set.data.classes);
}

}  // namespace endlore::data
