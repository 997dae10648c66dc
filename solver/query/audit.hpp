#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "solver/probe/syzygy.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

struct Audit {
  std::uint64_t positions = 0;
  std::uint64_t faults = 0;
  /// The first few, each with its position.
  std::vector<std::string> descriptions;
};

/// Checks, with the plain move generator, that each value of a table follows from the values one move on, and
/// that the table's counts are those of its positions. With `syzygy`, each result must also be the one in
/// those files.
Audit audit(Tablebase& tablebase, TableId id, const SyzygyFiles* syzygy = nullptr);

}  // namespace endlore
