#pragma once

#include "explain/outline.hpp"

namespace endlore {

/// A diagram with a caption of its own.
struct Figure {
  Position position;
  std::string caption;
};

/// The section's boards. Where a rule lacks an example or a near miss, one is sought, with no table.
std::vector<Figure> figures_of(const WordedBook& book, const Section& section);

}  // namespace endlore
