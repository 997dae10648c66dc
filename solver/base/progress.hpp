#pragma once

#include <functional>
#include <string_view>

namespace endlore {

/// Told what is being done, and what share of it is finished; 1 ends the task. One thread calls at a time.
using Progress = std::function<void(std::string_view task, double share)>;

/// The share of a task that is only a wait for another process.
inline constexpr double while_waiting = -1;

inline constexpr int nodes_between_interrupts = 256;

/// Asked after each so many nodes of a search, which ends with what it has if it says so.
using Interrupt = std::function<bool()>;

struct SearchLimits {
  Interrupt interrupt = [] { return false; };
  int most_plies = 1000;
};

}  // namespace endlore
