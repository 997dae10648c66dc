#pragma once

#include <cstdint>
#include <vector>

#include "solver/retro/sets/layout.hpp"

namespace endlore {

/// Processes that solve together, as one of them sees it. All must make the same calls in the same order,
/// each from one thread, and each call waits for the others.
class Team {
 public:
  using Message = std::vector<Word>;

  virtual ~Team() = default;

  /// Counts from 0.
  virtual std::size_t rank() const = 0;
  virtual std::size_t size() const = 0;

  /// Sends one message to each rank, and returns one from each.
  virtual std::vector<Message> exchange(std::vector<Message> messages) = 0;
  /// Of the numbers that all ranks give.
  virtual std::int64_t greatest(std::int64_t number) = 0;

  void wait_for_all() { greatest(0); }
};

}  // namespace endlore
