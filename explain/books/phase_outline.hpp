#pragma once

#include "explain/books/outline.hpp"

namespace endlore {

/// The title, and a portrait of each phase. The rules that recognise them are to follow.
Outline opening_of_phases(const WordedBook& worded);

/// Names the rule of a phase, which is called a `word`, and gives its share of the wins.
RuleLine how_to_know(const rules::Book& rules, std::size_t phase, std::string_view word);

}  // namespace endlore
