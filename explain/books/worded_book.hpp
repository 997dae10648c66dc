#pragma once

#include <optional>
#include <string>

#include "induce/endgame/book/ending_book.hpp"

namespace endlore {

/// A rule book about an ending or about a user's data, with the English for its tests.
class WordedBook {
 public:
  /// A user's names and values are quoted where they could be misread, or else kept as they are.
  enum Quoting : std::uint8_t { Quoted, Verbatim };

  explicit WordedBook(EndingBook chess)
      : chess_(std::move(chess)),
        own_(chess_->advice() != nullptr ? std::optional(goal_classifier(*chess_)) : std::nullopt) {}
  explicit WordedBook(rules::Book about_data) : own_(std::move(about_data)) {}

  /// The rules that give a class. For advice, that is the goal that a position meets.
  const rules::Book& book() const { return own_ ? *own_ : chess_->classifier(); }
  /// Nothing for a book about data.
  const std::optional<EndingBook>& chess() const { return chess_; }

  std::string say(const rules::Test& test, Quoting quoting = Quoted) const;
  /// With the attribute's name, unless the sentence has it.
  std::string cite(const rules::Test& test) const;

  /// What leads from a node of the tree into one of its branches.
  std::string say_branch(const rules::TreeNode& node, std::size_t branch, Quoting quoting = Quoted) const;
  /// Empty if there is none.
  std::string question(std::size_t feature) const;

 private:
  std::optional<EndingBook> chess_;
  std::optional<rules::Book> own_;
};

/// Reads the file or, if there is none, the shipped book of that name. Throws InputError.
WordedBook load_worded_book(const std::string& name_or_file, const CodeRunner& runner);

}  // namespace endlore
