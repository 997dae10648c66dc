// Compares shipped books of results with a tree of as many tests, grown on the same examples.
// Usage: build/tests/critical BOOK...

#include <fmt/core.h>

#include "induce/endgame/book/library.hpp"
#include "induce/endgame/book/result_classes.hpp"
#include "induce/endgame/results/framework.hpp"
#include "induce/endgame/results/window.hpp"
#include "induce/rules/trees/tree_learners.hpp"

using namespace endlore;

namespace {

void compare(Tablebase& tablebase, const std::string& name) {
  const EndingBook book = load_book(name);
  const Census census = census_for(tablebase, book);
  const CriticalPositions critical(census);
  const Vocabulary vocabulary(book.domain());
  const Window window(census, vocabulary, readable_window,
                      framework_for(book.domain(), vocabulary, "none").features, &critical);
  rules::Book tree;
  tree.features = window.examples().features;
  tree.tree = rules::grow_tree(window.examples(), window.examples().all_rows(), rules::Branching::BySubset,
                               book.conditions());
  const ResultClasses classes(book.domain());
  const auto errors_in = [&](const Census::Part& part) {
    std::uint64_t errors = 0;
    critical.for_each_in(part, std::identity(), [&](const Position& position, Value value, bool) {
      rules::Evaluation evaluation(
          tree, [&](std::size_t feature) { return vocabulary.attributes()[feature].value(position); });
      errors += evaluation.label() == classes.of(position, value) ? 0 : 1;
    });
    return errors;
  };
  std::uint64_t tree_errors = 0;
  census.scan("", errors_in, [&](std::uint64_t errors) {
    tree_errors += errors;
    return true;
  });
  const auto percent_right = [&](std::uint64_t errors) {
    return 100 - (100 * static_cast<double>(errors) / static_cast<double>(critical.size()));
  };
  fmt::print(
      "{}: {} conditions; of {} critical positions the book is right on {:.2f}%, and the tree on {:.2f}%\n",
      name, book.conditions(), critical.size(),
      percent_right(book.classifier().verification.value().critical.value().errors),
      percent_right(tree_errors));
}

}  // namespace

int main(int count, char** arguments) try {
  Tablebase tablebase({});
  for (const char* const name : std::span(arguments, count).subspan(1)) compare(tablebase, name);
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  return 1;
}
