#pragma once

// The arguments of UCI's `position` and `go`.

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "solver/chess/position.hpp"

namespace endlore {

/// Every position of the game, up to the present one. Throws InputError.
std::vector<Position> read_uci_game(std::span<const std::string> words);

struct UciLimits {
  /// For this move. Nothing if no clock was given.
  std::optional<std::chrono::milliseconds> time;
  /// The move is held back until `stop` or `ponderhit`.
  bool waits = false;
};

UciLimits read_uci_limits(std::span<const std::string> words, Color turn);

}  // namespace endlore
