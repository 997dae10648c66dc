#pragma once

#include <filesystem>
#include <functional>

#include "solver/retro/sets/kernel.hpp"
#include "solver/retro/solved_ending.hpp"
#include "solver/retro/team.hpp"
#include "solver/retro/what_if.hpp"

namespace endlore {

struct SolvedSlice {
  std::size_t number = 0;
  Tallies tallies;
  /// Writes the values of its legal positions in which identical men stand in rising order. The others may
  /// be given any.
  std::function<void(Color turn, std::span<Value> values)> read;
};

struct SolveRequest {
  Reckoning reckoning = Metric::Dtc;
  /// Asked for every ending that one capture or promotion can reach.
  EndingLookup smaller_endings;
  /// Given each slice that this process solves, from any thread and in any order.
  std::function<void(const SolvedSlice&)> receive;
  /// Whether an earlier run gave it this slice already.
  std::function<bool(std::size_t slice)> is_received;
  /// Told what share of this process's work is done, by one thread at a time.
  std::function<void(double)> progress;
  /// How much of that work is reading the smaller endings, and how much `receive` does.
  double share_of_loading = 0;
  double share_of_receiving = 0;
  InstructionSet instructions = best_instruction_set();
  /// A folder for what the passes find, from which a later run goes on. Without one it stays in memory.
  std::filesystem::path checkpoint;
  /// The processes that divide the ending among them, all with the same instructions; null for one alone.
  Team* team = nullptr;
};

/// Finds the value of every position of an ending. The result does not depend on threads or processes.
void solve(const Layout& layout, const SolveRequest& request);

/// The most that the successors take at one time, in a process that is one of so many.
std::uint64_t bytes_of_successors(const Layout& layout, Metric metric, std::size_t ranks);

}  // namespace endlore
