#pragma once

#include <span>
#include <string>
#include <string_view>

#include "induce/endgame/result_book.hpp"

namespace endlore {

struct ShippedBook {
  std::string_view name;
  std::string_view json;
};

/// The files of `books`, which the build embeds.
std::span<const ShippedBook> shipped_books();

/// Reads the file or, if there is none, the shipped book of that name. Throws InputError.
ResultBook load_book(const std::string& name_or_file);

}  // namespace endlore
