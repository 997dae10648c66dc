#include <csv.h>
#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "induce/data/formats.hpp"
#include "induce/data/numbers.hpp"
#include "solver/chess/error.hpp"
#include "solver/chess/text.hpp"

namespace endlore::data {
namespace {

using Cells = std::span<const Sheet::Cell>;

class RowParser {
 public:
  RowParser(char delimiter, unsigned char options) {
    csv_init(&parser_, options);
    csv_set_delim(&parser_, static_cast<unsigned char>(delimiter));
    csv_set_blk_size(&parser_, 1 << 20);
  }
  RowParser(const RowParser&) = delete;
  RowParser& operator=(const RowParser&) = delete;
  ~RowParser() { csv_free(&parser_); }

  /// Calls `take(line, cells)` for each row that is not blank. Returns the line of a row that never ends, or
  /// 0.
  template <typename Take>
  std::size_t parse(std::string_view text, std::size_t first_line, Take take) {
    std::size_t start = 0;
    for_each_line(text, first_line, [&](std::size_t number, std::string_view line) {
      if (start == 0 && line.find_first_not_of(" \t\n") == std::string_view::npos) return;
      if (start == 0) start = number;
      if (csv_parse(&parser_, line.data(), line.size(), add_cell, end_row, this) != line.size()) {
        throw InputError(fmt::format(
            R"(line {}: a quote is misplaced or not closed. Write a cell such as 5" disk as "5"" disk")",
            start));
      }
      if (!is_complete_) return;
      cells_.clear();
      std::size_t from = 0;
      for (const std::size_t to : ends_) {
        const std::string_view cell(bytes_.data() + from, to - from);
        cells_.push_back(cell.empty() || (cell.size() == 1 && cell[0] == '?') ? std::nullopt
                                                                              : Sheet::Cell(cell));
        from = to;
      }
      if (!bytes_.empty()) take(start, Cells(cells_));
      ends_.clear();
      bytes_.clear();
      start = 0;
      is_complete_ = false;
    });
    return start;
  }

 private:
  static void add_cell(void* text, std::size_t size, void* self) {
    auto& row = *static_cast<RowParser*>(self);
    for (const char letter : std::string_view(static_cast<const char*>(text), size))
      row.bytes_.push_back(letter);
    row.ends_.push_back(row.bytes_.size());
  }
  static void end_row(int /*terminator*/, void* self) { static_cast<RowParser*>(self)->is_complete_ = true; }

  csv_parser parser_{};
  std::vector<char> bytes_;

  std::vector<std::size_t> ends_;
  std::vector<Sheet::Cell> cells_;
  bool is_complete_ = false;
};

struct Grid {
  char delimiter = ',';
  /// The commonest number of cells, and the share of rows that have it.
  std::size_t width = 0;
  double evenness = 0;
};

/// Judged by the first rows.
Grid grid_of(std::string_view text, char delimiter) {
  constexpr std::size_t sample_bytes = 1 << 18;
  std::map<std::size_t, int> widths;
  int rows = 0;
  RowParser(delimiter, 0)
      .parse(text.substr(0, std::min(text.find('\n', sample_bytes), text.size()) + 1), 1,
             [&](std::size_t, Cells cells) {
               ++widths[cells.size()];
               ++rows;
             });
  Grid grid{.delimiter = delimiter};
  for (const auto& [width, count] : widths) {
    const double share = static_cast<double>(count) / rows;
    if (share >= grid.evenness) grid = {.delimiter = delimiter, .width = width, .evenness = share};
  }
  return grid;
}

Grid best_grid(std::string_view text) {
  Grid best;
  // The comma comes late, since it may be a decimal mark.
  for (const char delimiter : {'\t', ';', ',', '|'}) {
    const Grid grid = grid_of(text, delimiter);
    if (grid.width > 1 && grid.evenness > best.evenness) best = grid;
  }
  return best.width > 1 ? best : grid_of(text, ',');
}

bool is_title(Cells cells, std::size_t width) {
  const auto filled = std::ranges::count_if(cells, [](const Sheet::Cell& cell) { return cell.has_value(); });
  return filled == 1 && cells.front() && (width > 2 || cells.size() < width);
}

void name_columns(std::size_t line, Cells cells, std::size_t width, Sheet& sheet) {
  while (cells.size() > width && !cells.back()) cells = cells.first(cells.size() - 1);
  if (cells.size() != width) {
    throw InputError(
        fmt::format("line {0} would name {1} columns, but most rows have {2} cells. If it is a title, give "
                    "--skip {0}. If "
                    "numbers have decimal commas, quote them or separate the cells by semicolons",
                    line, cells.size(), width));
  }
  for (const Sheet::Cell& cell : cells) sheet.add_column(std::string(cell.value_or("")));
}

bool is_numeral(std::string_view text) { return parse_number(text, '.') || parse_number(text, ','); }

void require_real_header(const Sheet& sheet) {
  const auto like_data = std::ranges::count_if(sheet.columns, [](const Column& column) {
    return is_numeral(column.name) ||
           (!column.name.empty() && std::ranges::count(column.texts(), column.name) > 0);
  });
  if (2 * like_data <= std::ssize(sheet.columns)) return;
  throw InputError(
      "its first row looks like an example, or comes again further down. Give --no-header if it is an "
      "example, and --header if it names the columns");
}

void require_no_header(const Sheet& sheet) {
  bool stands_out = false;
  for (const Column& column : sheet.columns) {
    if (column.codes()[0] == Column::missing || is_numeral(column.texts()[1])) return;
    for (std::size_t row = 1; row < sheet.size(); ++row) {
      if (column.codes()[row] == 1) return;
    }
    stands_out |= column.texts().size() < sheet.size() || is_numeral(column.texts().back());
  }
  if (stands_out)
    throw InputError(
        "its first row looks like a header. Give --header if it is, and --no-header if it is an example");
}

}  // namespace

Sheet read_csv(std::string_view text, const CsvLayout& layout) {
  const Grid grid = layout.delimiter ? grid_of(text, *layout.delimiter) : best_grid(text);
  Sheet sheet{.delimiter = grid.delimiter};
  for (std::size_t number = 1; !layout.has_header && number <= grid.width; ++number)
    sheet.add_column(fmt::format("column{}", number));
  const auto take = [&](std::size_t line, Cells cells) {
    if (!sheet.columns.empty()) {
      while (cells.size() > grid.width && !cells.back()) cells = cells.first(cells.size() - 1);
      sheet.add_row(line, cells);
    } else if (is_title(cells, grid.width)) {
      sheet.notes.push_back(fmt::format("line {} is taken for a title: {}", line, cited(*cells.front())));
    } else {
      name_columns(line, cells, grid.width, sheet);
    }
  };
  if (const std::size_t open = RowParser(grid.delimiter, CSV_STRICT).parse(text, layout.first_line, take);
      open != 0)
    throw InputError(fmt::format("line {}: a quote is opened and never closed", open));
  // Spreadsheets export empty columns beside a table.
  std::erase_if(sheet.columns, [&](const Column& column) {
    return column.texts().size() == 1 &&
           (layout.has_header ? column.name.empty() : &column == &sheet.columns.back());
  });
  if (!layout.is_header_certain && sheet.size() > 0)
    layout.has_header ? require_real_header(sheet) : require_no_header(sheet);
  for (std::size_t number = 0; number < sheet.columns.size(); ++number) {
    Column& column = sheet.columns[number];
    if (!column.name.empty()) continue;
    column.name = fmt::format("column{}", number + 1);
    sheet.notes.push_back(fmt::format(
        "column {0} has no name, and is called column{0}. If it only numbers the rows, give --ignore {0}",
        number + 1));
  }
  return sheet;
}

}  // namespace endlore::data
