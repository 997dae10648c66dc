#pragma once

#include <functional>

#include "app/uci/requests.hpp"
#include "induce/endgame/advice/play/player.hpp"
#include "solver/probe/referee.hpp"

namespace endlore {

/// One `go`.
struct UciTask {
  std::optional<Game> game;
  UciLimits limits;
  UciSettings settings;
  std::chrono::steady_clock::time_point started = std::chrono::steady_clock::now();
};

struct UciAnswer {
  Move move;
  std::string reason;
  /// As UCI writes it.
  std::string score;
  int plies_searched = 1;
  std::uint64_t nodes = 0;
};

/// Finds the engine's moves, one at a time.
class Thinker {
 public:
  Thinker(const Tablebase::Options& tables, Metric metric, std::optional<EndingBook> book);

  /// For a game that has a legal move. It always finds one: soon after `is_stopped` says so, or at once on an
  /// `Interruption`, which also ends a solve.
  UciAnswer answer(const UciTask& task, const Interrupt& is_stopped);

 private:
  void take_settings(const UciSettings& settings);
  UciAnswer from_the_tables(const UciTask& task);

  Tablebase tablebase_;
  Metric metric_;
  std::optional<BookPlayer> player_;
  std::optional<UciSettings> settings_;
  std::optional<Referee> referee_;
};

}  // namespace endlore
