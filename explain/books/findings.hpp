#pragma once

#include <optional>
#include <string>
#include <vector>

#include "induce/rules/book/book.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {

/// What a check found, in English.
struct Findings {
  struct Mistake {
    std::string count;
    Position position;

    /// A sentence that ends with the position.
    std::string example() const { return "One is " + to_epd(position); }
  };

  std::string summary;
  /// One for each kind.
  std::vector<Mistake> mistakes{};
  /// For data and for phases, the lines of a confusion matrix.
  std::string matrix{};
  /// Where to see the rest; empty if there are none.
  std::string pointer{};
};

/// `book_name` is how the user would name the book to `endlore verify`; empty if it is not saved.
Findings findings_of(const rules::Book& book, const std::optional<rules::Verification>& found,
                     std::string_view book_name, std::string_view word_for_a_phase);

/// How often the rules of an ending are right, in a sentence or two.
std::string accuracy_of(const rules::Verification& found);

/// For rows of data. `what` names them, as in "example".
Findings findings_on_rows(const std::vector<std::string>& classes, const rules::Verification& found,
                          std::string_view what);

/// The share of each class that is right, averaged over the classes that occur.
double mean_recall(const rules::Verification& found);

/// Counts by the true class, and then by the one that was given.
std::vector<std::vector<std::uint64_t>> confusion_matrix(const rules::Verification& found);

}  // namespace endlore
