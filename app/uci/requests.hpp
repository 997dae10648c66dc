#pragma once

// The arguments of UCI's `position`, `go` and `setoption`.

#include <chrono>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "solver/chess/game.hpp"

namespace endlore {

/// Throws InputError.
Game read_uci_game(std::span<const std::string> words);

struct UciLimits {
  /// For this move. Nothing if no clock was given.
  std::optional<std::chrono::milliseconds> time = std::nullopt;
  /// The move is held back until `stop` or `ponderhit`.
  bool waits = false;
  /// If any are listed, the move must be one of them.
  std::vector<Move> only{};
  int most_plies = 1000;
  std::optional<std::uint64_t> most_nodes{};
  /// A mate in this many moves is sought first.
  std::optional<int> mate_in{};
};

UciLimits read_uci_limits(std::span<const std::string> words, const Position& position);

struct UciSettings {
  /// By default, all that there are.
  int threads = 1;
  int hash_mib = 256;
  /// Folders, with colons between them.
  std::string syzygy_path{};

  bool operator==(const UciSettings&) const = default;

  /// The lines that answer `uci`.
  std::string offered() const;
  /// Takes the words after `setoption`. Throws InputError.
  void set(std::span<const std::string> words);
};

}  // namespace endlore
