#pragma once

#include <string>

namespace CLI {  // NOLINT(readability-identifier-naming)
class App;
}

namespace endlore {

/// The manual page in roff, from the same grammar as `--help`.
std::string man_page(const CLI::App& program);

}  // namespace endlore
