#pragma once

#include <functional>

#include "app/cli/command.hpp"
#include "solver/chess/notation/pgn_reader.hpp"
#include "solver/probe/referee.hpp"

namespace endlore {

/// For a command that reads games.
struct GameArguments : CommonArguments {
  std::vector<std::string> files;
  bool solve = false;

  void add_games(const Options& options) {
    options.input("PGN", &files, "Files; - is standard input").required();
    options.flag("--solve", &solve, "For several games, solve the tables of five men that are missing")
        .excludes("--no-solve");
  }
};

struct GameVisitor {
  /// Whether tables are needed for the variations too.
  bool reads_variations = false;
  std::function<void(PgnGame&, const PgnText&)> game;
  /// For text that is no game, or a bad one, which has been reported.
  std::function<void(const PgnText&, const std::optional<std::string>& error)> other;
};

/// Streams the games of the files that the command names. Of several games, it first says which tables of
/// five men are missing, and has the referee solve none unless `--solve` is given.
ExitStatus for_each_game(const GameArguments& arguments, Referee& referee, const GameVisitor& visitor);

}  // namespace endlore
