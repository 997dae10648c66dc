#pragma once

// Asks a user's Prolog code from C++. The code runs in swipl processes of its own, one for each asking
// thread.

#include <filesystem>

#include "induce/endgame/concepts/definitions.hpp"
#include "induce/plans/reasoning.hpp"

namespace endlore::prolog {

struct Interpreter {
  std::string program = "swipl";
  /// The directory that holds `endlore.pl`.
  std::filesystem::path library;
};

/// Each definition runs from its recorded source alone, and may read no table.
CodeRunner runner_for(const Interpreter& interpreter);

/// Loads a Prolog file, and gives the attributes that it declares as the text of a file of concepts. Throws
/// InputError.
std::string declarations_in(const Interpreter& interpreter, const std::string& path);

/// A predicate of one argument in a Prolog file. It may read tables. Throws InputError.
PositionFilter predicate_in(const Interpreter& interpreter, const std::string& path, const std::string& name);

struct PlanSettings {
  std::optional<int> most_nodes{};
  bool has_patterns = true;
  /// Prolog files with more rules about plans.
  std::vector<std::string> rules{};
};

/// For one thread. Without such files, its process starts only when it is first asked. Throws InputError.
Planner planner_for(const Interpreter& interpreter, const PlanSettings& settings);

}  // namespace endlore::prolog
