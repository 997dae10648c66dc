#pragma once

#include <limits>

#include "induce/data/sheet.hpp"
#include "induce/rules/book/book.hpp"

namespace endlore::data {

/// The rows of a sheet as a book sees them. Columns, values and classes are matched by name.
class Matching {
 public:
  /// The book and the sheet must outlive this. Throws InputError if a column that the book tests is absent.
  Matching(const rules::Book& book, const Sheet& sheet, const std::optional<std::string>& class_column,
           std::optional<char> decimal_mark);

  int value(std::size_t row, std::size_t feature) const {
    return sources_[feature].values[code(row, feature)];
  }
  /// Why the row cannot be classified.
  std::optional<std::string> fault_in(std::size_t row) const;
  /// A sentence for each value that is missing, or that the book has never seen.
  std::vector<std::string> notes_on(std::size_t row) const;

  /// The book's, and then those that only the sheet has.
  const std::vector<std::string>& classes() const { return classes_; }
  /// Nothing if the sheet does not give it.
  std::optional<std::size_t> label(std::size_t row) const;

 private:
  static constexpr int misfit = std::numeric_limits<int>::max();

  struct Source {
    const Column* column = nullptr;
    /// By the column's code.
    std::vector<int> values;
  };

  int code(std::size_t row, std::size_t feature) const { return sources_[feature].column->codes()[row]; }

  const rules::Book& book_;
  std::vector<Source> sources_;
  std::vector<std::string> classes_;
  Source labels_;
};

}  // namespace endlore::data
