#pragma once

#include <cstdint>
#include <vector>

#include "induce/rules/care.hpp"

namespace endlore::rules {

/// A change to one node of a draft.
struct Edit {
  enum Action : std::uint8_t {
    /// The node becomes "node and addition".
    Narrow,
    /// The node becomes "node or addition".
    Widen,
    Replace,
  };

  std::size_t id = 0;
  Action action = Replace;
  Node addition;
  /// The errors that it removes, less those that it makes.
  std::int64_t gain = 0;
};

/// A copy with the edit made, or unchanged if its node is gone.
Draft edited(Draft draft, const Edit& edit);

Edit removal_of(const Care& care);

/// The best single test to add to a node or put in its place, and for a list the best new item that a small
/// tree finds on its care set. Only edits that gain something.
std::vector<Edit> proposals_for(const TestMatrix& matrix, const Care& care);

/// A path of a tree as a rule: the tests that matter least are dropped until at most `most_tests` are left,
/// and each of those excludes more of the unwanted examples than of the wanted.
std::vector<Literal> generalised(const TestMatrix& matrix, std::vector<Literal> path,
                                 const ExampleSet& wanted, const std::vector<ExampleSet>& unwanted,
                                 std::size_t most_tests);

}  // namespace endlore::rules
