#pragma once

#include <cmath>
#include <random>

namespace endlore {

/// From 0 up to before 1. The standard's distributions differ between libraries, and seeded results must not.
inline double share_from(std::mt19937_64& random) {
  return std::ldexp(static_cast<double>(random() >> 11), -53);
}

}  // namespace endlore
