#pragma once

#include <optional>

#include "induce/derive/recipe.hpp"
#include "induce/rules/search/pure_rule.hpp"

namespace endlore {

/// Finds short systems of inequalities, in what a player counts, that take in some points and keep out
/// others.
class Guesser : private rules::Population {
 public:
  explicit Guesser(const std::vector<Gauge>& gauges);

  void forbid(const Coordinates& point);

  /// A case that has many of `wanted`, and no forbidden point. If there is a `start`, it is only narrowed.
  std::optional<Formula::Case> guess(const std::vector<Coordinates>& wanted, const Formula::Case& start = {});

 private:
  void add_tests(const Inequality& sum, double price);
  Inequality inequality_of(const rules::Veto& veto) const;
  rules::Veto veto_of(const Inequality& inequality) const;

  std::span<const rules::PricedTest> tests() const override { return tests_; }
  void describe(Example example, std::span<std::uint64_t> words, int place) const override;
  std::vector<Example> counterexamples(const std::vector<rules::Veto>& vetoes,
                                       std::mt19937_64& random) const override;

  /// A test holds where its inequality fails. Those of one sum stand together, with rising margins.
  std::vector<Inequality> inequalities_;
  std::vector<rules::PricedTest> tests_;
  /// The forbidden points come first, and then those that are wanted now.
  std::vector<Coordinates> points_;
  std::size_t forbidden_ = 0;
};

}  // namespace endlore
