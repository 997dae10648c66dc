#pragma once

#include <functional>

#include "induce/rules/search/annealer.hpp"

namespace endlore::rules {

// Two ways to run the annealer: several copies in rounds, and at first on few of the examples. The number of
// copies and of steps is fixed, so the result depends on neither the threads nor the clock.

/// In conditions: one error outweighs the longest list that an edit adds.
inline constexpr double price_of_exactness = 12;

struct Search {
  const Dataset& data;
  /// It has all the examples, in the order of `rows`.
  const TestMatrix& matrix;
  std::span<const RowNumber> rows;
  std::span<const Scope> scopes;
  Taste taste;
  /// Of an error, in conditions.
  double price = price_of_exactness;
  /// The work grows in proportion to it.
  int effort = 1;
  std::function<void(double)> progress = [](double) {};

  /// For rules that are to be exact. Of many examples each copy sees a window, to which every round adds some
  /// that it still gets wrong.
  Scored by_counterexamples(const Network& start) const;

  /// For rules that stay short at the cost of some errors. The first rounds have ever larger samples and
  /// fewer copies, and the rest shake the best. Every other copy tries the cases in reverse, since a later
  /// case comes to lean on an earlier one.
  Scored by_samples(const Network& start) const;

  /// Improves a network where it stands, on all the examples.
  Scored polished(const Network& network) const;
};

}  // namespace endlore::rules
