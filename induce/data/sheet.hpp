#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "induce/rules/examples/dataset.hpp"

namespace endlore::data {

inline constexpr std::size_t largest_file_bytes = std::size_t{1} << 30;
inline constexpr std::size_t most_columns = 10'000;
inline constexpr std::size_t most_cells = 1'000'000'000;

/// Throws InputError past `most_cells`.
void require_room(std::size_t rows, std::size_t columns);

/// The cells of one column, each distinct text held once.
class Column {
 public:
  enum Kind : std::uint8_t { Undeclared, Names, Numbers, Dates, Ignored };
  /// The code of a cell that has no value.
  static constexpr int missing = 0;

  std::string name;
  Kind kind = Undeclared;
  /// The values that the file's header allows; empty if it does not say.
  std::vector<std::string> declared{};

  void add(std::string_view text) {
    const int known = text.size() == 1 ? by_letter_[static_cast<unsigned char>(text.front())] : missing;
    codes_.push_back(known != missing ? known : code_of(text));
  }
  /// Adds all the cells of another column.
  void append(Column other);
  /// Gives each text another spelling. Those that come to the same are then one value.
  void respell(std::string (*spelling_of)(std::string_view));
  void add_missing() { codes_.push_back(missing); }

  /// By code, in the order of their first rows.
  const std::vector<std::string>& texts() const { return texts_; }
  const rules::Codes& codes() const { return codes_; }
  std::size_t first_row_with(int code) const;

 private:
  int code_of(std::string_view text);

  std::vector<std::string> texts_{""};
  std::unordered_map<std::string, int> index_;
  /// The codes of texts of one byte, which are very common.
  std::array<int, 256> by_letter_{};
  rules::Codes codes_;
};

/// A row that could not be read.
struct Fault {
  std::size_t line = 0;
  std::string cause;
};

/// A table of examples as its file gives it, before any cell is taken for a number.
struct Sheet {
  /// A value, or nothing for a missing one.
  using Cell = std::optional<std::string_view>;

  std::vector<Column> columns{};
  /// Where each row starts in the file, counted from 1.
  std::vector<std::uint32_t> lines{};
  /// Where the file says which it is.
  std::optional<std::size_t> class_column = std::nullopt;
  char delimiter = ',';
  /// These rows are in no column.
  std::vector<Fault> faults{};
  std::vector<std::string> notes{};

  std::size_t size() const { return lines.size(); }
  /// Throws InputError past `most_columns`.
  Column& add_column(std::string name, Column::Kind kind = Column::Undeclared);
  /// Records a fault unless there is one cell for each column. Throws InputError past `most_cells`.
  void add_row(std::size_t line, std::span<const Cell> cells);
  /// Adds the rows and faults of a sheet that has the same columns.
  void append(Sheet other);
  std::optional<std::size_t> find(std::string_view name) const;
  /// By name or, failing that, by its number from 1. Throws InputError.
  std::size_t column_for(std::string_view name) const;
};

/// Calls `visit(number, line)` for each line, counting from `first`.
template <typename Visit>
void for_each_line(std::string_view text, std::size_t first, Visit visit) {
  for (std::size_t number = first; !text.empty(); ++number) {
    const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
    visit(number, text.substr(0, length));
    text.remove_prefix(length);
  }
}

}  // namespace endlore::data
