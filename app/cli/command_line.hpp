#pragma once

#include <variant>

#include "app/cli/command.hpp"

namespace endlore {

struct Invocation {
  Command command;
  CommonArguments arguments;
};

/// Gives a status instead if it has printed the help, the version or a complaint about the usage.
std::variant<Invocation, ExitStatus> parse_command_line(int argc, const char* const* argv);

}  // namespace endlore
