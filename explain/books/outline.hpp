#pragma once

#include <map>
#include <string>
#include <vector>

#include "explain/books/findings.hpp"
#include "explain/books/worded_book.hpp"

namespace endlore {

/// A line of a rule, such as "or" and "the rook is pinned (br_pinned)".
struct RuleLine {
  /// How many lists it stands in.
  int depth = 0;
  /// "and", "or" or "else"; empty for the first item of a list.
  std::string joint;
  std::string text;
  /// The feature that it tests, or the concept that it mentions.
  std::optional<std::size_t> feature{};
  std::optional<std::size_t> mention{};
};

/// A board, and what is said of it.
struct Figure {
  Position position;
  std::string remark;
  bool is_near_miss = false;
  /// Where else its men might stand.
  std::vector<Diagram::Place> zones{};

  /// For a board that stands alone, or else on this side of another.
  std::string caption(std::string_view side = "") const;
};

/// What a book says about one concept.
struct Section {
  std::string heading;
  std::vector<RuleLine> lines;
  /// The lines are the branches of a tree.
  bool is_tree = false;
  /// An example and a near miss, or fewer.
  std::vector<Figure> figures{};
  /// The number of the concept that it defines.
  std::optional<std::size_t> defined{};
  /// Boards that each stand alone, before the figures.
  std::vector<Figure> plates{};
  /// The special words that the reader first meets here, and what they mean.
  std::vector<std::pair<std::string, std::string>> terms{};

  std::vector<Position> boards() const;
  /// For the boards side by side.
  std::vector<std::string> captions() const;
};

/// A rule book in English, before it is laid out as text, Markdown or HTML.
struct Outline {
  std::string title;
  std::string introduction;
  /// A method in playing order, or the results in the order in which to try them. With one, the terms wait
  /// until the end.
  std::vector<std::string> steps{};
  std::vector<Section> sections{};
  /// The special words that no section defines, and what they mean.
  std::map<std::string, std::string> terms{};
  /// Each attribute's name and question.
  std::vector<std::pair<std::string, std::string>> glossary{};
};

Outline outline_of(const WordedBook& book);

/// What tells the second position from the first, as in "with the white king on d5".
std::string change_between(const Position& example, const Position& other);

/// What was checked.
Findings findings_in(const WordedBook& book, std::string_view book_name);

/// `joint` leads the first line.
std::vector<RuleLine> lines_of(const WordedBook& book, const rules::Body& body, const std::string& joint);

}  // namespace endlore
