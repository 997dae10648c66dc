#pragma once

#include <cstdint>
#include <vector>

#include "solver/retro/sets/kernel.hpp"
#include "solver/store/table_id.hpp"

namespace endlore {

/// One table to be solved.
struct SolvingStep {
  TableId id;
  bool saves = true;
};

/// What solving some tables, one after another, is expected to take.
struct SolvingNeeds {
  std::vector<SolvingStep> steps;
  std::size_t ranks = 1;
  /// In bytes, for each process.
  std::uint64_t memory = 0;
  /// The ending that takes so much.
  Material hungriest;
  /// In bytes: the most that the tables and a checkpoint take together, and what the tables do.
  std::uint64_t disk = 0;
  std::uint64_t disk_kept = 0;
};

/// With the threads that this process may use.
SolvingNeeds needs_of(std::vector<SolvingStep> steps, std::size_t ranks);

/// In seconds of one core of the machine on which the figures were taken.
struct SolvingWork {
  /// Of the smaller endings.
  double loading = 0;
  double passes = 0;
  double saving = 0;

  double total() const { return loading + passes + saving; }
};

SolvingWork work_of(const SolvingStep& step);

/// Times a small solve, which takes a fraction of a second, to find how fast this machine is.
double seconds_for(const std::vector<SolvingStep>& steps, InstructionSet instructions, std::size_t ranks);

/// Whether what the passes find would not fit in memory, and goes to the checkpoint.
bool keeps_passes_on_disk(Material material);

}  // namespace endlore
