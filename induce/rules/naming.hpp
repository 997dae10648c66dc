#pragma once

#include "induce/rules/compose.hpp"
#include "induce/rules/network.hpp"

namespace endlore::rules {

/// Makes a concept of each run of items that stands in two lists, as Duce's intra-construction does.
void share_repeats(Network& network);

/// Writes a network into a book that has its features and classes. `given` has the names of the first
/// concepts. The others, and the lists that make a rule longer than `longest_rule`, are named by `titles` or
/// by number.
void write_network(const TestMatrix& matrix, Network network, const std::vector<Title>& given,
                   int longest_rule, const Titles& titles, Book& book);

}  // namespace endlore::rules
