#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

#include "induce/rules/book/book.hpp"

namespace endlore::rules {

/// A book is written in the first version that can hold it.
inline constexpr int first_book_format = 1;
inline constexpr int book_format_version = 2;
inline constexpr std::size_t largest_book_bytes = std::size_t{128} << 20;

/// The text is not a book. The message names the place and the cause.
class BookError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

std::string to_json(const Book& book);

/// Throws BookError.
Book parse_book(std::string_view text);

}  // namespace endlore::rules
