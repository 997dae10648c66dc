#pragma once

#include <map>
#include <set>

#include "induce/rules/book/structure.hpp"
#include "induce/rules/examples/dataset.hpp"

namespace endlore::data {

/// The rows as the structured learner needs them. An unknown value becomes the usual one. A number with many
/// cuts keeps those that are `wanted`, and those that best part the classes. Throws InputError if too many
/// tests are left.
rules::Dataset coarse_examples(const rules::Dataset& data, std::span<const rules::RowNumber> rows,
                               const std::map<std::string, std::set<double>>& wanted);

/// Restates a structure's tests of the features `from` for the same features with fewer cuts.
rules::Structure restated(rules::Structure structure, const std::vector<rules::Feature>& from,
                          const std::vector<rules::Feature>& to);

}  // namespace endlore::data
