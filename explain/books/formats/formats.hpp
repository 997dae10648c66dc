#pragma once

#include <string>
#include <string_view>

#include "explain/books/findings.hpp"
#include "explain/books/worded_book.hpp"
#include "explain/text/diagram.hpp"

namespace endlore {

/// The advice, with diagrams. It ends with what was checked. `book_name` is how the user would name the book.
std::string to_text(const WordedBook& book, std::string_view book_name, Ink ink);
std::string to_text(const Findings& findings);
std::string to_markdown(const WordedBook& book, std::string_view book_name);

/// A graph of the concepts and their tests, for Graphviz.
std::string to_dot(const WordedBook& book);

/// A module with `class(+Values, -Class)` that needs nothing of endlore. Exceptions, being positions, are
/// left out.
std::string to_prolog(const rules::Book& book);

/// Any text as a quoted atom.
std::string prolog_atom(std::string_view text);

}  // namespace endlore
