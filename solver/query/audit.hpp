#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "solver/store/tablebase.hpp"

namespace endlore {

struct Audit {
  std::uint64_t positions = 0;
  std::uint64_t faults = 0;
  bool is_of_sample = false;
  /// The first few, each with its position.
  std::vector<std::string> descriptions;
};

/// Checks, with the plain move generator, that each value of a table follows from the values one move on, and
/// that the table's counts are those of its positions. With folders of Syzygy files, each result must also be
/// theirs, and so must each depth in `dtz`, if they have it. With a `sample`, it checks about so many values,
/// and not the counts, unless the table has no more.
Audit audit(Tablebase& tablebase, TableId id, const std::vector<std::string>& syzygy = {},
            std::optional<std::uint64_t> sample = std::nullopt);

}  // namespace endlore
