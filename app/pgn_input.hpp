#pragma once

#include <functional>

#include "app/arguments.hpp"
#include "solver/chess/pgn_reader.hpp"
#include "solver/store/referee.hpp"

namespace endlore {

struct GameVisitor {
  /// Whether tables are needed for the variations too.
  bool reads_variations = false;
  std::function<void(PgnGame&, const PgnText&)> game;
  /// For text that is no game, or a bad one, which has been reported.
  std::function<void(const PgnText&, const std::optional<std::string>& error)> other;
};

/// Streams the games of the files that the command names. Of several games, it first says which tables of
/// five men are missing, and has the referee solve none unless `--solve` is given.
ExitStatus for_each_game(const Arguments& arguments, Referee& referee, const GameVisitor& visitor);

}  // namespace endlore
