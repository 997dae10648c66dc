#include "induce/rules/learner.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "induce/rules/id3.hpp"
#include "induce/rules/proposals.hpp"

namespace endlore::rules {
namespace {

/// The examples by class, and within it by the leaf of a large tree, so that care sets fill few words.
std::vector<std::size_t> similar_together(const Examples& examples) {
  constexpr std::size_t clusters = 256;
  std::vector<std::size_t> by_class(examples.size());
  std::iota(by_class.begin(), by_class.end(), 0);
  std::ranges::stable_sort(by_class, {}, [&](std::size_t example) { return examples.label(example); });
  const TestMatrix matrix(examples, by_class);
  const std::vector<Leaf> leaves = grow_tree(matrix, matrix.classes(), clusters);
  std::vector<std::size_t> order;
  for (std::size_t label = 0; label < examples.classes(); ++label) {
    for (const Leaf& leaf : leaves) {
      for (auto [number, bits] : leaf.examples[label].words()) {
        for (; bits != 0; bits &= bits - 1) order.push_back(by_class[(number * 64) + std::countr_zero(bits)]);
      }
    }
  }
  return order;
}

/// One case for each class, rarest first, with a rule for each of its leaves.
Draft draft_from_tree(const TestMatrix& matrix, const LearningRequest& request) {
  constexpr std::size_t most_tests = 5;
  Draft draft{.cases = {}, .otherwise = request.otherwise};
  for (std::size_t label = 0; label < matrix.classes().size(); ++label) {
    if (label != request.otherwise) draft.cases.push_back({.label = label, .formula = {.kind = Node::Any}});
  }
  std::ranges::stable_sort(draft.cases, {},
                           [&](const Draft::Case& one) { return matrix.classes()[one.label].size(); });
  const std::vector<Leaf> leaves =
      grow_tree(matrix, matrix.classes(), std::clamp(request.budget.most_conditions / 2, 2, 40));
  std::vector<ExampleSet> rivals = matrix.classes();
  for (Draft::Case& one : draft.cases) {
    // An earlier case takes its class out of the way of the later ones.
    const ExampleSet members = std::exchange(rivals[one.label], {});
    for (const Leaf& leaf : leaves) {
      if (leaf.majority() == one.label)
        one.formula.items.push_back(
            list_of(Node::All, generalised(matrix, leaf.path, members, rivals, most_tests)));
    }
  }
  draft.tidy();
  return draft;
}

}  // namespace

Book learn_rules(const Examples& examples, const LearningRequest& request) {
  const TestMatrix matrix(examples, similar_together(examples));
  Book book;
  book.name = request.name;
  book.features = examples.features();
  book.classes = request.classes;
  compose(matrix, refined(matrix, draft_from_tree(matrix, request), request.budget, request.progress),
          request.titles, book);
  return book;
}

}  // namespace endlore::rules
