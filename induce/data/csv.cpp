#include <csv.h>
#include <fmt/core.h>
#include <tbb/parallel_pipeline.h>

#include <algorithm>
#include <map>

#include "induce/data/formats.hpp"
#include "induce/data/numbers.hpp"
#include "solver/base/error.hpp"
#include "solver/base/interruption.hpp"
#include "solver/base/text.hpp"

namespace endlore::data {
namespace {

using Cells = std::span<const Sheet::Cell>;

constexpr std::size_t piece_bytes = 1 << 20;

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
      // The cells of a row are no longer than its lines.
      row_bytes_ += line.size();
      if (bytes_.size() < row_bytes_) bytes_.resize(2 * row_bytes_);
      if (csv_parse(&parser_, line.data(), line.size(), add_cell, end_row, this) != line.size()) {
        throw InputError(fmt::format(
            R"(line {}: a quote is misplaced or not closed. Write a cell such as 5" disk as "5"" disk")",
            start));
      }
      if (!is_complete_) return;
      cells_.resize(ends_.size());
      std::size_t from = 0;
      for (std::size_t at = 0; at < ends_.size(); from = ends_[at++]) {
        const std::string_view cell(bytes_.data() + from, ends_[at] - from);
        if (cell.empty() || (cell.size() == 1 && cell[0] == '?')) {
          cells_[at].reset();
        } else {
          cells_[at].emplace(cell);
        }
      }
      if (used_ > 0) take(start, Cells(cells_));
      ends_.clear();
      used_ = row_bytes_ = 0;
      start = 0;
      is_complete_ = false;
    });
    return start;
  }

 private:
  static void add_cell(void* text, std::size_t size, void* self) {
    auto& row = *static_cast<RowParser*>(self);
    for (const char letter : std::string_view(static_cast<const char*>(text), size))
      row.bytes_[row.used_++] = letter;
    row.ends_.push_back(row.used_);
  }
  static void end_row(int /*terminator*/, void* self) { static_cast<RowParser*>(self)->is_complete_ = true; }

  csv_parser parser_{};
  /// The cells of the row so far, one after another.
  std::vector<char> bytes_;
  std::size_t used_ = 0;
  std::size_t row_bytes_ = 0;

  std::vector<std::size_t> ends_;
  std::vector<Sheet::Cell> cells_;
  bool is_complete_ = false;
};

/// Takes about `bytes` from the front of the text, in whole lines.
std::string_view take_piece(std::string_view& text, std::size_t bytes) {
  const std::string_view piece = text.substr(0, std::min(text.find('\n', bytes), text.size()) + 1);
  text.remove_prefix(piece.size());
  return piece;
}

struct Grid {
  char delimiter = ',';
  /// The commonest number of cells, and the share of rows that have it.
  std::size_t width = 0;
  double evenness = 0;
  /// A run of blanks separates the cells.
  bool is_aligned = false;
};

constexpr std::size_t sample_bytes = 1 << 18;

/// With one space for each run of blanks outside quotes, and none at the ends of a line.
std::string unaligned(std::string_view text) {
  std::string plain;
  bool is_quoted = false;
  bool follows_blank = false;
  for (const char letter : text) {
    const bool is_blank = !is_quoted && (letter == ' ' || letter == '\t');
    if (std::exchange(follows_blank, is_blank) && !is_blank && letter != '\n' && !plain.empty() &&
        plain.back() != '\n')
      plain += ' ';
    if (!is_blank) plain += letter;
    is_quoted = is_quoted != (letter == '"');
  }
  return plain;
}

/// Judged by the first rows.
Grid grid_of(std::string_view text, char delimiter) {
  std::map<std::size_t, int> widths;
  int rows = 0;
  RowParser(delimiter, 0).parse(take_piece(text, sample_bytes), 1, [&](std::size_t, Cells cells) {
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

/// Nothing unless blanks explain the rows better than the rival does.
std::optional<Grid> aligned_grid(std::string_view text, const Grid& rival) {
  const std::string_view sample = take_piece(text, sample_bytes);
  const std::string plain = unaligned(sample);
  Grid grid = grid_of(plain, ' ');
  grid.is_aligned = true;
  if (rival.delimiter == ' ') return grid.evenness >= rival.evenness ? std::optional(grid) : std::nullopt;
  // Names have single spaces in them, and people pad cells around a delimiter.
  const bool has_runs = std::ssize(sample) - std::ssize(plain) >= std::ranges::count(sample, '\n') / 2 &&
                        sample.find("  ") != std::string_view::npos;
  const bool is_padding = plain.find(std::string{rival.delimiter, ' '}) != std::string::npos ||
                          plain.find(std::string{' ', rival.delimiter}) != std::string::npos;
  const bool is_better =
      rival.width > 1 ? has_runs && !is_padding && grid.evenness >= rival.evenness && grid.width > rival.width
                      : grid.width > 1 && (has_runs || grid.evenness == 1);
  return is_better ? std::optional(grid) : std::nullopt;
}

Grid best_grid(std::string_view text, std::optional<char> given) {
  Grid best = grid_of(text, given.value_or(','));
  if (given && given != ' ') return best;
  // The comma comes late, since it may be a decimal mark.
  double evenest = 0;
  for (const char delimiter : std::string_view(given ? "" : "\t;,|")) {
    const Grid grid = grid_of(text, delimiter);
    if (grid.width < 2 || grid.evenness <= evenest) continue;
    best = grid;
    evenest = grid.evenness;
  }
  return aligned_grid(text, best).value_or(best);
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

void add_row(std::size_t line, Cells cells, Sheet& sheet) {
  while (cells.size() > sheet.columns.size() && !cells.back()) cells = cells.first(cells.size() - 1);
  sheet.add_row(line, cells);
}

/// For text without quotes, in which every line is a row.
void add_rows_in_parallel(std::string_view text, std::size_t first_line, Sheet& sheet) {
  using Piece = std::pair<std::string_view, std::size_t>;
  const auto cut = [&](tbb::flow_control& flow) {
    if (text.empty()) flow.stop();
    const Piece piece(take_piece(text, piece_bytes), first_line);
    first_line += std::ranges::count(piece.first, '\n');
    return piece;
  };
  const auto parse = [delimiter = sheet.delimiter, width = sheet.columns.size()](const Piece& piece) {
    Sheet part{.columns = std::vector<Column>(width), .delimiter = delimiter};
    RowParser(delimiter, CSV_STRICT).parse(piece.first, piece.second, [&](std::size_t line, Cells cells) {
      add_row(line, cells, part);
    });
    return part;
  };
  tbb::parallel_pipeline(
      8, tbb::make_filter<void, Piece>(tbb::filter_mode::serial_in_order, cut) &
             tbb::make_filter<Piece, Sheet>(tbb::filter_mode::parallel, parse) &
             tbb::make_filter<Sheet, void>(tbb::filter_mode::serial_in_order,
                                           [&](Sheet&& part) { sheet.append(std::move(part)); }));
  stop_if_interrupted();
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
  const Grid grid = best_grid(text, layout.delimiter);
  const std::string plain = grid.is_aligned ? unaligned(text) : "";
  if (grid.is_aligned) text = plain;
  Sheet sheet{.delimiter = grid.delimiter};
  for (std::size_t number = 1; !layout.has_header && number <= grid.width; ++number)
    sheet.add_column(fmt::format("column{}", number));
  const auto take = [&](std::size_t line, Cells cells) {
    if (!sheet.columns.empty()) {
      add_row(line, cells, sheet);
    } else if (is_title(cells, grid.width)) {
      sheet.notes.push_back(fmt::format("line {} is taken for a title: {}", line, cited(*cells.front())));
    } else {
      name_columns(line, cells, grid.width, sheet);
    }
  };
  const bool has_quoted_rows = text.find('"', text.find('\n')) != std::string_view::npos;
  const std::string_view head = take_piece(text, has_quoted_rows ? text.size() : piece_bytes);
  if (const std::size_t open = RowParser(grid.delimiter, CSV_STRICT).parse(head, layout.first_line, take);
      open != 0)
    throw InputError(fmt::format("line {}: a quote is opened and never closed", open));
  add_rows_in_parallel(text, layout.first_line + std::ranges::count(head, '\n'), sheet);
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
