#pragma once

#include "induce/endgame/ladder/ground/traffic.hpp"

namespace endlore {

struct RungSearch {
  /// How many rungs are tried.
  std::size_t candidates = 8;
  /// How many of them start as measures.
  std::size_t measures = 0;
  /// Of the search for one rule.
  int rounds = 30;
  /// How strongly a cheap rung is preferred to one that gains more; about 1.
  double thrift = 1;
  /// What is added to the price of a rung, if anything. Safe from several threads.
  std::function<double(const Rung&)> toll{};
};

/// A rung for the footing that gains most for its price. Nothing if none gains anything.
std::optional<Rung> best_rung(const Footing& footing, const Traffic& traffic, const RungSearch& search,
                              std::uint64_t seed);

/// A measure on lost positions, among them many of the wanted. It may not stand on the footing.
std::optional<Rung> broad_rung(const Footing& footing, const std::vector<Spot>& wanted, std::uint64_t seed);

/// A rule with no diagram that holds for many of the wanted positions, and for none of the forbidden.
std::optional<Rung> guard_against(const Survey& survey, const Region& forbidden,
                                  const std::vector<Spot>& wanted, double thrift, std::uint64_t seed);

}  // namespace endlore
