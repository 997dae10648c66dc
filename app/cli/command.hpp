#pragma once

#include <functional>
#include <memory>

#include "app/cli/options.hpp"

namespace endlore {

class Tablebase;

enum ExitStatus : std::uint8_t { Done = 0, DoesNotHold = 1, BadInput = 2, EnvironmentFault = 3 };

/// The options of every command.
struct CommonArguments {
  bool json = false;
  std::optional<std::string> tables;
  bool no_solve = false;
  std::optional<int> threads;
  std::optional<std::uint64_t> max_memory_mib;
  bool portable = false;
  bool allow_code = false;
  /// The files that the arguments name for reading.
  std::vector<std::string> inputs;
  /// Every word after the program's name.
  std::vector<std::string> typed;
};

struct Command {
  struct Usage {
    std::string name;
    std::string purpose;
    std::string example;
  };

  Usage usage;
  std::function<void(const Options&)> declare;
  std::function<ExitStatus(const CommonArguments&, Tablebase&)> run;
  std::vector<Command> subcommands{};
};

/// `Arguments` adds the command's own options to the common ones, and its `declare` names them.
template <typename Arguments>
Command command_of(ExitStatus (*run)(const Arguments&, Tablebase&), const Command::Usage& usage) {
  const auto own = std::make_shared<Arguments>();
  return {.usage = usage,
          .declare = [own](const Options& options) { own->declare(options); },
          .run =
              [own, run](const CommonArguments& common, Tablebase& tablebase) {
                static_cast<CommonArguments&>(*own) = common;
                return run(*own, tablebase);
              }};
}

}  // namespace endlore
