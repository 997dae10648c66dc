#pragma once

#include <cstdint>

namespace endlore {

/// How many more bytes this process can use, given the machine, its container and its limits.
std::uint64_t available_memory();

}  // namespace endlore
