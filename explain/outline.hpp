#pragma once

#include <string>
#include <vector>

#include "induce/endgame/result_book.hpp"

namespace endlore {

/// A line of a rule, such as "or" and "the rook is pinned (br_pinned)".
struct RuleLine {
  /// How many lists it stands in.
  int depth = 0;
  /// "and", "or" or "else"; empty for the first item of a list.
  std::string joint;
  std::string text;
};

/// What a book says about one concept.
struct Section {
  std::string heading;
  std::vector<RuleLine> lines;
  /// An example and a near miss, or fewer.
  std::vector<Position> boards{};
  std::vector<std::string> captions{};
};

/// A rule book in English, before it is laid out as text or Markdown.
struct Outline {
  std::string title;
  std::string introduction;
  std::vector<Section> sections;
  /// Each attribute's name and question.
  std::vector<std::pair<std::string, std::string>> glossary;
};

Outline outline_of(const ResultBook& book);

/// What a check found.
struct Findings {
  std::string summary;
  /// A sentence for each kind of mistake.
  std::vector<std::string> mistakes{};
  /// Where to see the rest; empty if there are none.
  std::string pointer{};
};

/// `book_name` is how the user would name the book to `endlore verify`; empty if it is not saved.
Findings findings_of(const rules::Book& book, const std::optional<rules::Verification>& found,
                     std::string_view book_name);

}  // namespace endlore
