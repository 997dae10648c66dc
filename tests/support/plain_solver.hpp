#pragma once

#include <cstdint>

#include "solver/store/tablebase.hpp"

namespace endlore::testing {

/// Solves an ending one position and one move at a time, with only the values of the smaller endings taken
/// from the tablebase. Then checks that the tablebase has the same values and counts, en passant included.
void check_against_plain_solver(Tablebase& tablebase, Material material, Metric metric);

}  // namespace endlore::testing
