#pragma once

#include <optional>

#include "induce/rules/search/search.hpp"

namespace endlore::rules {

/// The rows by class, and within it by the leaf of a large tree, so that care sets fill few words.
std::vector<RowNumber> similar_together(const Dataset& data);

/// The best that the leaves of a tree give as rules within the limit, if any do. `blank` has a concept for
/// each of its cases, and no others.
std::optional<Scored> rules_from_a_tree(const Search& search, const Network& blank);

}  // namespace endlore::rules
