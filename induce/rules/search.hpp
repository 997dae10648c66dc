#pragma once

#include <functional>

#include "induce/rules/annealer.hpp"

namespace endlore::rules {

/// Anneals several copies of a network, in rounds, and returns the best. Of many examples each copy sees a
/// window, to which every round adds some that it still gets wrong.
/// `matrix` has all the examples in their order, with its repeats kept.
Network search(const Examples& examples, const TestMatrix& matrix, std::span<const Scope> scopes,
               const Taste& taste, const Network& start, int effort,
               const std::function<void(double)>& progress);

}  // namespace endlore::rules
