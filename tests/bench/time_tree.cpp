// Prints the seconds that two threads take to grow an exact tree, once the file is read.

#include <fmt/core.h>
#include <tbb/global_control.h>

#include <chrono>

#include "induce/data/reader.hpp"
#include "induce/data/training_set.hpp"
#include "induce/rules/trees/tree_learners.hpp"

int main(int argc, char** argv) {
  using namespace endlore;
  if (argc != 2) return 2;
  const tbb::global_control threads(tbb::global_control::max_allowed_parallelism, 2);
  const data::TrainingSet set = data::training_set_of(data::read_sheet(argv[1], {}), {});
  const auto start = std::chrono::steady_clock::now();
  const rules::Tree tree = rules::grow_tree(set.data, set.rows, rules::Branching::ByValue);
  fmt::print("{}\n", std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count());
  return std::ranges::any_of(tree,
                             [](const rules::TreeNode& node) { return node.is_leaf() && node.errors > 0; })
             ? 1
             : 0;
}
