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
Draft draft_from_tree(const TestMatrix& matrix, const std::vector<Leaf>& leaves, std::size_t otherwise) {
  constexpr std::size_t most_tests = 5;
  Draft draft{.cases = {}, .otherwise = otherwise};
  for (std::size_t label = 0; label < matrix.classes().size(); ++label) {
    if (label == otherwise) continue;
    Node& formula =
        draft.cases.emplace_back(Draft::Case{.label = label, .formula = {.kind = Node::Any}}).formula;
    std::vector<ExampleSet> rivals = matrix.classes();
    const ExampleSet members = std::exchange(rivals[label], {});
    for (const Leaf& leaf : leaves) {
      if (leaf.majority() != label) continue;
      Node rule = list_of(Node::All, generalised(matrix, leaf.path, members, rivals, most_tests));
      // The search moves only between readable drafts, so it could not leave one that is not.
      while (!is_readable_rule(rule, matrix)) rule.items.pop_back();
      formula.items.push_back(std::move(rule));
    }
  }
  std::ranges::stable_sort(draft.cases, {},
                           [&](const Draft::Case& one) { return matrix.classes()[one.label].size(); });
  draft.tidy();
  return draft;
}

/// The rules of a later case come to lean on those of an earlier one, and no small edit undoes that. So the
/// search starts from both orders.
std::vector<Draft> first_drafts(const TestMatrix& matrix, const LearningRequest& request) {
  const std::vector<Leaf> leaves =
      grow_tree(matrix, matrix.classes(), std::clamp(request.budget.most_conditions / 2, 2, 40));
  std::vector<Draft> drafts{draft_from_tree(matrix, leaves, request.otherwise)};
  const auto has_rules = [](const Draft::Case& one) { return !one.formula.items.empty(); };
  if (std::ranges::count_if(drafts.front().cases, has_rules) > 1) {
    drafts.push_back(drafts.front());
    std::ranges::reverse(drafts.back().cases);
  }
  return drafts;
}

}  // namespace

Book learn_rules(const Examples& examples, const LearningRequest& request) {
  const TestMatrix matrix(examples, similar_together(examples));
  Book book;
  book.name = request.name;
  book.features = examples.features();
  book.classes = request.classes;
  compose(matrix, refined(matrix, first_drafts(matrix, request), request.budget, request.progress),
          request.titles, book);
  return book;
}

}  // namespace endlore::rules
