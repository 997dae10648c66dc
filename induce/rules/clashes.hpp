#pragma once

#include <span>
#include <vector>

#include "induce/rules/examples.hpp"

namespace endlore::rules {

/// The numbers of examples that have the same values of some features.
using Group = std::vector<std::size_t>;

/// In the order of their first examples.
std::vector<Group> groups_of(const Examples& examples, std::span<const std::size_t> features);

/// By class.
std::vector<std::size_t> class_counts(const Examples& examples, const Group& group);

/// How many of a group must be wrong, whichever class it is given.
std::size_t minority_of(const Examples& examples, const Group& group);

/// The same, once one more feature has split it.
std::size_t minority_after(const Examples& examples, const Group& group, std::size_t feature);

/// One example for each group, with its commonest class.
Examples merged(const Examples& examples, std::span<const Group> groups);

}  // namespace endlore::rules
