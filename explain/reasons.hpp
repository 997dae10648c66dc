#pragma once

#include <string>
#include <vector>

#include "induce/endgame/result_book.hpp"

namespace endlore {

/// A test of the book, in English.
std::string say(const ResultBook& book, const rules::Test& test);

struct Reason {
  /// How many concepts it stands under.
  int depth = 0;
  std::string text;
};

/// The facts that make a body true or false in a position of the domain, under the concepts that they belong
/// to.
std::vector<Reason> reasons_for(const ResultBook& book, const rules::Body& body, const Position& position);

/// Why the book gives a position its class, with the wording turned if its colours are the other way round.
std::vector<Reason> reasons_for_class(const ResultBook& book, const Position& position);

}  // namespace endlore
