#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "induce/rules/test_matrix.hpp"

namespace endlore::rules {

/// A test, with its answer for every example of a domain that may hold many millions.
struct PricedColumn {
  Test test;
  BitColumn bits;
  /// What it costs to require that the test fails, and that it holds.
  std::array<double, 2> price{1, 1};
};

/// Literals that must not all hold. One alone is a plain requirement of its opposite.
using Veto = std::vector<Literal>;

/// Holds where none of its vetoes does: "a pattern, unless one of these".
struct PureRule {
  std::vector<Veto> vetoes;
  double price = 0;
};

struct PureRuleRequest {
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
std::optional<PureRule> learn_pure_rule(std::span<const PricedColumn> columns,
                                        const PureRuleRequest& request);

/// The examples for which the rule holds.
BitColumn cover_of(std::span<const PricedColumn> columns, const PureRule& rule);

}  // namespace endlore::rules
