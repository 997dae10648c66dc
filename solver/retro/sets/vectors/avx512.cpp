#include "solver/retro/sets/vectors/targets.hpp"

#ifdef __x86_64__
#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx512f,avx512bw,avx512dq"))), apply_to = function)
#else
#pragma GCC push_options
#pragma GCC target("avx512f,avx512bw,avx512dq")
#endif

namespace endlore::avx512 {
// clang-format off
#include "solver/retro/sets/vectors/eight_lanes.hpp"
#include "solver/retro/sets/vectors/spreads.hpp"
#include "solver/retro/sets/vectors/moves.hpp"
#include "solver/retro/sets/vectors/sweeps.hpp"
// clang-format on
}  // namespace endlore::avx512

#ifdef __clang__
#pragma clang attribute pop
#else
#pragma GCC pop_options
#endif
#endif
