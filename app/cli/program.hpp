#pragma once

#include "app/cli/command_line.hpp"
#include "solver/retro/team.hpp"

namespace endlore {

/// In a team, only the first process tells of its progress and its results.
ExitStatus run(const Invocation& invocation, Team* team = nullptr);

/// Turns what `work` throws into a message and a status.
ExitStatus reporting_faults(const std::function<ExitStatus()>& work);

}  // namespace endlore
