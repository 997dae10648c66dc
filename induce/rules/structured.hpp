#pragma once

#include "induce/rules/compose.hpp"
#include "induce/rules/examples.hpp"
#include "induce/rules/structure.hpp"

namespace endlore::rules {

struct StructuredRequest {
  /// The name of the top concept, unless the structure has one.
  std::string name;
  std::vector<Class> classes;
  /// The class that gets no rules, unless the structure says otherwise. By default the commonest.
  std::optional<std::size_t> otherwise = std::nullopt;
  Structure structure{};
  int most_conditions = 100;
  /// How long to search, in units of a few seconds' work.
  int effort = 1;
  Titles titles = [](const Test&, std::size_t) { return std::nullopt; };
  std::function<void(double)> progress = [](double) {};
};

/// Shapiro's structured induction: a small hierarchy of rules with as few errors as the search can reach.
/// It is seeded and bounded by steps, so the same request gives the same book. Throws BookError if the
/// structure does not fit the classes, or its examples contradict each other.
Book learn_structured(const Examples& examples, const StructuredRequest& request);

}  // namespace endlore::rules
