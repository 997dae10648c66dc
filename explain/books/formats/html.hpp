#pragma once

#include "explain/books/worded_book.hpp"

namespace endlore {

struct HtmlSetting {
  /// How the user would name the book.
  std::string book_name;
  /// The address of the tutor, without its last slash. Empty within the tutor itself.
  std::string tutor;
  /// An SVG document with a group for each man, from `wk` to `bp`, 40 units square. If it is empty, the men
  /// are letters of the font.
  std::string_view sprite;
};

/// An `article` element with no script. It needs the styles of `book.css`.
std::string to_html_article(const WordedBook& book, const HtmlSetting& setting);
/// A whole document that needs no other file.
std::string to_html(const WordedBook& book, const HtmlSetting& setting, std::string_view styles);

}  // namespace endlore
