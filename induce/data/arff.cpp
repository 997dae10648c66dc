#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <deque>

#include "induce/data/formats.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore::data {
namespace {

using Word = std::optional<std::string>;

/// Reads one line from left to right.
class Scanner {
 public:
  explicit Scanner(std::string_view line) : rest_(trimmed(line)) {}

  bool at_end() const { return rest_.empty() || rest_.front() == '%'; }

  bool has_before_end(char mark) const { return rest_.find(mark) < rest_.find('}'); }

  bool take(char mark) {
    if (!rest_.starts_with(mark)) return false;
    rest_ = trimmed(rest_.substr(1));
    return true;
  }

  /// Quoted, or else up to one of `stops`. A bare `?` is nothing.
  Word word(std::string_view stops) {
    if (rest_.starts_with('\'') || rest_.starts_with('"')) return quoted();
    const std::size_t end = std::min(rest_.find_first_of(stops), rest_.size());
    const std::string_view bare = trimmed(rest_.substr(0, end));
    rest_ = trimmed(rest_.substr(end));
    return bare.empty() || bare == "?" ? std::nullopt : Word(bare);
  }

 private:
  std::string quoted() {
    std::string text;
    for (std::size_t at = 1; at < rest_.size(); ++at) {
      if (rest_[at] == rest_.front()) {
        rest_ = trimmed(rest_.substr(at + 1));
        return text;
      }
      const bool is_escaped = rest_[at] == '\\' && at + 1 < rest_.size();
      const char letter = rest_[is_escaped ? ++at : at];
      const std::size_t control = is_escaped ? std::string_view("nrt").find(letter) : std::string_view::npos;
      text += control == std::string_view::npos ? letter : "\n\r\t"[control];
    }
    throw InputError("a quote is opened and never closed");
  }

  std::string_view rest_;
};

void add_attribute(Scanner& line, Sheet& sheet) {
  Column& column = sheet.add_column(line.word(" \t{").value_or(""), Column::Names);
  if (line.take('{')) {
    const std::string_view stops = line.has_before_end(',') ? ",}" : " \t,}";
    while (!line.take('}')) {
      if (line.at_end()) throw InputError("the list of values has no closing brace");
      if (const Word value = line.word(stops)) column.declared.push_back(*value);
      line.take(',');
    }
    return;
  }
  const std::string type = lowered(line.word(" \t[%").value_or(""));
  if (type == "numeric" || type == "real" || type == "integer") {
    column.kind = Column::Numbers;
  } else if (type == "date") {
    column.kind = Column::Dates;
  } else if (type != "string") {
    throw InputError(
        fmt::format("the type {} is not one of numeric, string, date and {{a, b}}", cited(type)));
  }
}

/// Reads the rows. It keeps one between them, so that a sparse row costs little more than its own values.
class RowReader {
 public:
  explicit RowReader(const Sheet& sheet) {
    for (const Column& column : sheet.columns)
      usual_.emplace_back(column.declared.empty() ? std::string_view("0") : column.declared.front());
  }

  /// Valid until the next call.
  std::span<const Sheet::Cell> cells_of(Scanner line) {
    words_.clear();
    if (line.take('{')) {
      read_sparse(line);
    } else {
      // Blanks separate values too, but people also leave them within values that commas separate.
      Scanner again = line;
      read_dense(line, ",\t%{");
      if (cells_.size() != usual_.size()) read_dense(line = again, " ,\t%{");
    }
    line.take(',');
    if (line.take('{')) has_weights = line.word("}") != "1" || has_weights;
    line.take('}');
    if (!line.at_end()) throw InputError("there is more after the end of the row");
    return cells_;
  }

  bool has_weights = false;

 private:
  Sheet::Cell kept(Word word) {
    return word ? Sheet::Cell(words_.emplace_back(std::move(*word))) : std::nullopt;
  }

  void read_dense(Scanner& line, std::string_view stops) {
    cells_.clear();
    while (!line.at_end() && !Scanner(line).take('{')) {
      cells_.push_back(kept(line.word(stops)));
      line.take(',');
    }
  }

  /// What it leaves out is 0, or the first value that was declared.
  void read_sparse(Scanner& line) {
    cells_ = usual_;
    while (!line.take('}')) {
      if (line.at_end()) throw InputError("the sparse row has no closing brace");
      const std::string place = line.word(" \t,}").value_or("");
      std::size_t number = cells_.size();
      std::from_chars(place.data(), place.data() + place.size(), number);
      if (!is_number(place) || number >= cells_.size())
        throw InputError(
            fmt::format("{} is not an attribute's number, from 0 to {}", cited(place), cells_.size() - 1));
      cells_[number] = kept(line.word(line.has_before_end(',') ? ",}" : " \t}"));
      line.take(',');
    }
  }

  std::vector<Sheet::Cell> usual_;
  std::vector<Sheet::Cell> cells_;
  std::deque<std::string> words_;
};

/// Takes the lines up to `@data` from the text, and counts them.
Sheet read_header(std::string_view& text, std::size_t& lines) {
  Sheet sheet;
  for (std::string keyword; !text.empty() && keyword != "@data";) {
    Scanner line(text.substr(0, text.find('\n')));
    text.remove_prefix(text.find('\n') + 1);
    ++lines;
    if (line.at_end()) continue;
    naming(fmt::format("line {}", lines), [&] {
      keyword = lowered(line.word(" \t%").value_or(""));
      if (keyword == "@attribute") return add_attribute(line, sheet);
      if (keyword != "@relation" && (keyword != "@data" || sheet.columns.empty()))
        throw InputError(fmt::format("{} stands where @attribute, or then @data, should", cited(keyword)));
    });
  }
  return sheet;
}

}  // namespace

bool is_arff(std::string_view text) {
  while (true) {
    text = trimmed(text);
    if (!text.starts_with('%')) return lowered(std::string(text.substr(0, 9))) == "@relation";
    text.remove_prefix(std::min(text.find('\n'), text.size()));
  }
}

Sheet read_arff(std::string_view text) {
  std::size_t header_lines = 0;
  Sheet sheet = read_header(text, header_lines);
  // A short file of sparse rows can have very many cells.
  std::size_t rows = 0;
  for_each_line(text, 1, [&](std::size_t, std::string_view line) { rows += Scanner(line).at_end() ? 0 : 1; });
  require_room(rows, sheet.columns.size());
  RowReader reader(sheet);
  for_each_line(text, header_lines + 1, [&](std::size_t number, std::string_view line) {
    try {
      if (!Scanner(line).at_end()) sheet.add_row(number, reader.cells_of(Scanner(line)));
    } catch (const InputError& error) {
      sheet.faults.push_back({number, error.what()});
    }
  });
  if (reader.has_weights) sheet.notes.emplace_back("the weights of rows are left out: each row counts once");
  return sheet;
}

}  // namespace endlore::data
