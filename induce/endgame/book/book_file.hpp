#pragma once

#include <string>
#include <string_view>
#include <variant>

#include "induce/endgame/book/ending_book.hpp"

namespace endlore {

/// A book about a user's data, or about an ending.
using AnyBook = std::variant<rules::Book, EndingBook>;

/// Without a runner, a book that has Prolog in it is refused. Throws `std::invalid_argument`.
AnyBook parse_any_book(std::string_view text, const CodeRunner& runner = {});

std::string to_json(const EndingBook& book);

}  // namespace endlore
