#pragma once

#include "explain/outline.hpp"

namespace endlore {

/// The title, and a portrait of each phase. The rules that recognise them are to follow.
Outline opening_of_phases(const WordedBook& book);

/// What a term of a progress measure asks for, as in "the black king is on the edge".
std::string describe_aim(const EndingBook& book, const ProgressMeasure::Term& term);

}  // namespace endlore
