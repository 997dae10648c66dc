#pragma once

#include <functional>

#include "app/cli/command.hpp"
#include "solver/chess/position.hpp"

namespace endlore {

/// For a command that takes one position, or a file of them.
struct PositionArguments : CommonArguments {
  /// Those of one FEN.
  std::vector<std::string> words;
  std::optional<std::string> file;

  void add_positions(const Options& options, const std::string& name = "FEN") {
    options.add(name, &words, "A position as FEN or EPD, or a lichess or syzygy-tables address");
    options.input("--file", &file, "Positions, one a line; - is standard input").takes("F");
  }
};

/// Calls `work` for the position on the command line, or for each in `--file`. In a file, a record that is
/// bad input is reported and the rest go on.
ExitStatus for_each_position(const PositionArguments& arguments,
                             const std::function<void(const Position&)>& work);

}  // namespace endlore
