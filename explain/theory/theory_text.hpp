#pragma once

#include "explain/theory/theory_check.hpp"

namespace endlore {

/// As in "White wins" or "Black holds the draw".
std::string claim_of(const NamedPosition& entry);

/// What `check_theory` tests, in a paragraph for the pattern and one for the plan, if that is proved.
std::vector<std::string> fine_print_of(const NamedPosition& entry);

/// A row for each.
std::string list_of_theory(const Theory& theory);
/// Under a heading, each with its position. Empty if there is none.
std::string to_text(const std::vector<NamedPosition::Limit>& limits);
std::string to_text(const NamedPosition& entry, Ink ink);
/// A game with the model line, and the words as its first comment.
std::string to_pgn(const NamedPosition& entry);

std::string to_text(const NamedPosition& entry, const TheoryReport& report);

}  // namespace endlore
