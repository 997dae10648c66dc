#pragma once

#include <tbb/task_arena.h>

#include "prolog/native/facade.hpp"
#include "solver/base/progress.hpp"

namespace endlore::prolog {

/// Runs long work on another thread, and calls `pulse` meanwhile. If that throws, the work is interrupted.
/// A wait that the work reports is passed on to the pulse. Work for one thread needs no arena.
void patiently(const Pulse& pulse, tbb::task_arena* arena, const std::function<void(const Progress&)>& work);

}  // namespace endlore::prolog
