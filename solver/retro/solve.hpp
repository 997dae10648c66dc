#pragma once

#include <functional>

#include "solver/retro/sets/kernel.hpp"
#include "solver/retro/solved_ending.hpp"
#include "solver/retro/tally.hpp"
#include "solver/retro/what_if.hpp"

namespace endlore {

struct SolveRequest {
  Reckoning reckoning = Metric::Dtc;
  /// Asked for every ending that one capture or promotion can reach.
  EndingLookup smaller_endings;
  /// Given every slice once for each side to move, from any thread and in any order. May be empty.
  std::function<void(std::size_t slice, Color turn, std::span<const Value>)> receive;
  /// Told what share of the work is done, by one thread at a time. May be empty.
  std::function<void(double)> progress;
  InstructionSet instructions = best_instruction_set();
};

/// Finds the value of every position of an ending. The result does not depend on the number of threads.
Tallies solve(const Layout& layout, const SolveRequest& request);

/// About the most that `solve` allocates.
std::uint64_t bytes_to_solve(const Layout& layout, Metric metric);

}  // namespace endlore
