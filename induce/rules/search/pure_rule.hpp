#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "induce/rules/examples/test_matrix.hpp"

namespace endlore::rules {

/// What it costs to require that a test fails, and that it holds.
using Prices = std::array<double, 2>;

/// Literals that must not all hold. One alone is a plain requirement of its opposite.
using Veto = std::vector<Literal>;

/// Holds where none of its vetoes does: "a pattern, unless one of these".
struct PureRule {
  std::vector<Veto> vetoes;
  double price = 0;
};

struct PureRuleRequest {
  /// By column.
  std::span<const Prices> prices;
  /// The numbers of examples for which it should hold. One that is repeated counts for more.
  std::span<const std::uint32_t> wanted;
  /// The examples for which it must not.
  const BitColumn& forbidden;
  /// The logarithm of the factor by which a unit of price must enlarge the cover.
  double thrift = 0.1;
  int rounds = 100;
  std::uint64_t seed = 0;
};

/// Searches on a window of counterexamples, and checks each find on all examples. The thresholds of one
/// feature must be neighbouring columns, in rising order. Nothing if no rule was found.
std::optional<PureRule> learn_pure_rule(const TestMatrix& matrix, const PureRuleRequest& request);

/// The examples for which the rule holds.
BitColumn cover_of(const TestMatrix& matrix, const PureRule& rule);

}  // namespace endlore::rules
