#pragma once

#include "attributes/derived/formula.hpp"

namespace endlore {

/// A statement for each inequality of a case, or for two that bound the same thing.
std::vector<std::string> in_words(const Formula::Case& inequalities, Material material);

}  // namespace endlore
