#pragma once

#include "attributes/vocabulary.hpp"
#include "induce/rules/search/naming.hpp"

namespace endlore {

/// Titles for rules that are learned from these examples. Both must outlive the result.
rules::Titles titles_for(const Vocabulary& vocabulary, const rules::Dataset& examples);

}  // namespace endlore
