#pragma once

#include <cstdint>
#include <string>

namespace endlore {

/// How many more bytes this process can use, given the machine, its container and its limits.
std::uint64_t available_memory();

/// Roughly, as in "2.5 GiB".
std::string amount_of_bytes(std::uint64_t bytes);

}  // namespace endlore
