#pragma once

#include <string>

#include "app/cli/options.hpp"

namespace endlore {

/// The manual page in roff, from the same grammar as `--help`.
std::string man_page(const CLI::App& program);

}  // namespace endlore
