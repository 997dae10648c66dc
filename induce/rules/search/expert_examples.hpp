#pragma once

#include "induce/rules/book/structure.hpp"

namespace endlore::rules {

/// A short rule that fits every one of a concept's own examples. It may nest deeper than a book allows.
/// Throws BookError if two of them contradict each other, or they stand for too many rows.
Body rule_from_examples(const Structure::Part& part, const std::vector<Feature>& features);

}  // namespace endlore::rules
