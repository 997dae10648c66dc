#pragma once

#include "explain/books/outline.hpp"

namespace endlore {

/// The section's boards. Where a rule lacks an example or a near miss, one is sought, with no table.
std::vector<Figure> figures_of(const WordedBook& book, const Section& section);

}  // namespace endlore
