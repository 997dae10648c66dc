#pragma once

#include <span>
#include <vector>

#include "induce/rules/examples/dataset.hpp"

namespace endlore::rules {

/// Rows that have the same values of some features, in rising order.
using Group = std::vector<RowNumber>;

/// In the order of their first rows.
std::vector<Group> groups_of(const Dataset& data, std::span<const std::size_t> features);

/// The groups, by all features, whose rows do not all have the same class.
std::vector<Group> clashes_in(const Dataset& data, std::span<const RowNumber> rows);

/// By class.
std::vector<std::size_t> class_counts(const Dataset& data, const Group& group);

/// How many of a group must be wrong, whichever class it is given.
std::size_t minority_of(const Dataset& data, const Group& group);

/// The same, once one more feature has split it.
std::size_t minority_after(const Dataset& data, const Group& group, std::size_t feature);

/// One example for each group, with its commonest class.
Dataset merged(const Dataset& data, std::span<const Group> groups);

}  // namespace endlore::rules
