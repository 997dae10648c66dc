#include "induce/data/induction.hpp"

#include <numeric>
#include <random>

#include "induce/data/coarse_examples.hpp"
#include "induce/data/confusion.hpp"
#include "induce/rules/evaluation.hpp"
#include "induce/rules/shown.hpp"
#include "induce/rules/structured.hpp"
#include "induce/rules/tree_learners.hpp"

namespace endlore::data {
namespace {

using Rows = std::span<const rules::RowNumber>;

Induced learn(const TrainingSet& set, Rows rows, const InductionOptions& options) {
  const rules::Dataset& data = set.data;
  Induced induced;
  rules::Book& book = induced.book;
  book.name = "TOP";
  while (std::ranges::count(data.features, book.name, &rules::Feature::name) > 0) book.name += "'";
  for (const std::string& name : data.classes)
    book.classes.push_back({name, "the class is " + rules::shown(name)});
  if (options.method == Method::Structured) {
    const rules::Examples examples = coarse_examples(data, rows, options.cuts);
    book = rules::learn_structured(
        examples, {.name = book.name,
                   .classes = book.classes,
                   .structure = restated(options.structure, data.features, examples.features()),
                   .most_conditions = options.most_conditions,
                   .effort = options.effort,
                   .progress = options.progress});
  } else {
    if (options.method == Method::Acls) {
      rules::WindowedTree grown = rules::grow_by_windowing(data, rows);
      book.tree = std::move(grown.tree);
      induced.window = grown.window;
    } else {
      book.tree = rules::grow_exact_tree(
          data, rows, options.method == Method::Id3 ? rules::Branching::ByValue : rules::Branching::BySubset);
    }
    if (options.method == Method::Assistant && options.prunes)
      book.tree = rules::pruned(std::move(book.tree), data.classes.size());
    book.features = data.features;
    rules::drop_unused_features(book);
  }
  book.domain = set.class_name;
  book.target = "data";
  return induced;
}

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

}  // namespace

Induced induce(const TrainingSet& set, const InductionOptions& options) {
  Induced induced = learn(set, set.rows, options);
  Confusion confusion;
  check(induced.book, set, set.rows, confusion);
  induced.book.verification = confusion.summary(set.data.classes.size());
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
  return confusion.summary(set.data.classes.size());
}

}  // namespace endlore::data
