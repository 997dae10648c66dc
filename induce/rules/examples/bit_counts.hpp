#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "induce/rules/examples/example_set.hpp"

namespace endlore::rules {

/// For each column of a matrix of bits, how many examples of some set pass its test.
using Counts = std::vector<std::int32_t>;

/// In `by_word`, each word's `columns` columns stand side by side.
Counts count_by_column(std::span<const std::uint64_t> by_word, std::size_t columns, const ExampleSet& set);

}  // namespace endlore::rules
