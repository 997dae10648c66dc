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
  std::optional<std::chrono::milliseconds> time = std::nullopt;
  /// The move is held back until `stop` or `ponderhit`.
  bool waits = false;
  /// If any are listed, the move must be one of them.
  std::vector<Move> only{};
};

UciLimits read_uci_limits(std::span<const std::string> words, const Position& position);

}  // namespace endlore
