#pragma once

#include <functional>
#include <vector>

#include "induce/rules/compose.hpp"
#include "induce/rules/examples.hpp"
#include "induce/rules/refine.hpp"

namespace endlore::rules {

struct LearningRequest {
  /// The name of the top concept.
  std::string name;
  std::vector<Class> classes;
  /// The class that gets no rules.
  std::size_t otherwise = 0;
  Budget budget{};
  Titles titles = [](const Test&, std::size_t) { return std::nullopt; };
  std::function<void(double)> progress = [](double) {};
};

/// Grows an ID3 tree, turns its paths into rules, refines those within the budget, and names them.
Book learn_rules(const Examples& examples, const LearningRequest& request);

}  // namespace endlore::rules
