#pragma once

#include <string>
#include <string_view>

namespace endlore {

// A user's sentence, or a title or class in a book, comes as finished text, and so has to be read to be
// denied or turned round. The wording of a built-in attribute never goes through here.

/// Puts "not" after the first "is" or "are" of a simple sentence, or else "it is not so that" before it.
std::string denial_of(std::string_view sentence);

/// Exchanges the words for the two sides.
std::string with_colors_swapped(std::string text);

}  // namespace endlore
