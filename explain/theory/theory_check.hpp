#pragma once

#include "explain/theory/theory.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// What the tables say of a named position.
struct TheoryReport {
  /// Those that match, with reflections counted once.
  std::uint64_t positions = 0;
  /// Those with another result than is claimed.
  std::vector<Position> wrong{};
  /// Those of the others in which the plan fails. A defence may have play that shows it.
  std::vector<Line> plan_fails{};
  /// A sentence for each fault of the model line, the mistakes and the limits.
  std::vector<std::string> faults{};

  std::uint64_t errors() const { return wrong.size() + plan_fails.size() + faults.size(); }
};

/// Tests the claim and the plan on every position that matches, and plays out the lines. The fifty-move rule
/// is left aside. Throws InputError if the pattern or the plan is too wide to check.
TheoryReport check_theory(const NamedPosition& entry, Tablebase& tablebase);

}  // namespace endlore
