#pragma once

#include <string>

#include "solver/store/needs.hpp"

namespace endlore {

/// As in "40 s" or "12 min".
std::string rough_time(double seconds);

/// On one line.
std::string to_text(const SolvingNeeds& needs, double seconds);

}  // namespace endlore
