#pragma once

#include "explain/books/outline.hpp"

namespace endlore {

/// The title, and a portrait of each phase. The rules that recognise them are to follow.
Outline opening_of_phases(const WordedBook& worded);

}  // namespace endlore
