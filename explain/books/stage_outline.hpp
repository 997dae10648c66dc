#pragma once

#include "explain/books/outline.hpp"

namespace endlore {

/// Of advice or of its page: the aim, the diagrams that there are, and the model line.
Section portrait_of_stage(const EndingBook& book, std::size_t stage);

/// Adds nothing if there is no measure.
void add_measure(const EndingBook& book, std::span<const Quantity> measure, const std::string& lead,
                 std::vector<RuleLine>& lines);

/// The stages of a page, before the rules by which to know them.
Outline opening_of_page(const EndingBook& book);

}  // namespace endlore
