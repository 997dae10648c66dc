#pragma once

// The kernel is written once, in the other headers of this folder, and each instruction set includes them in
// a namespace of its own. All that they need is included here first, and so stays fit for any processor.

#include <algorithm>
#include <array>
#include <bit>

#include "solver/retro/sets/kernel.hpp"

#ifdef __x86_64__
#include <immintrin.h>
#endif

namespace endlore {
namespace portable {
Kernel kernel();
}
namespace avx2 {
Kernel kernel();
}
namespace avx512 {
Kernel kernel();
}
}  // namespace endlore
