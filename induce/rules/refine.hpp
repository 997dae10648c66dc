#pragma once

#include <cstdint>
#include <functional>

#include "induce/rules/draft.hpp"

namespace endlore::rules {

struct Budget {
  int most_conditions = 60;
  /// A condition is kept only if it saves more errors than this.
  double price = 0.5;
  /// The same for a list of alternatives within a rule, which is harder to read than its tests alone.
  double list_price = 0;
  /// Bounds the search for something better than the first result, in the units of `TestMatrix::effort`.
  std::uint64_t effort = 0;
};

/// Brings each draft within the budget, and then searches near the best for fewer errors. The search is
/// seeded, and does not depend on the threads. Each list of the result has its most valuable items first.
Draft refined(const TestMatrix& matrix, const std::vector<Draft>& drafts, const Budget& budget,
              const std::function<void(double)>& progress);

}  // namespace endlore::rules
