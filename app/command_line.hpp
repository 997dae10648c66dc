#pragma once

#include <variant>

#include "app/commands.hpp"

namespace endlore {

struct Invocation {
  Command* command = nullptr;
  Arguments arguments;
};

/// Gives a status instead if it has printed the help, the version or a complaint about the usage.
std::variant<Invocation, ExitStatus> parse_command_line(int argc, const char* const* argv);

}  // namespace endlore
