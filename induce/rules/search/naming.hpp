#pragma once

#include <functional>
#include <optional>

#include "induce/rules/search/taste.hpp"
#include "solver/base/title.hpp"

namespace endlore::rules {

/// What to call a rule for a class that turns on a test, if the test is an idea by itself.
using Titles = std::function<std::optional<Title>(const Test&, std::size_t label)>;

/// Makes a concept of each run of items that stands in two lists, as Duce's intra-construction does.
void share_repeats(Network& network);

/// Writes a network into a book that has its features and classes. `given` has the names of the first
/// concepts. The others, and the lists that the taste names, are named by `titles` or by number.
void write_network(const TestMatrix& matrix, const Taste& taste, Network network,
                   const std::vector<Title>& given, const Titles& titles, Book& book);

}  // namespace endlore::rules
