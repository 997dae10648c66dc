#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <charconv>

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
    while (!line.take('}')) {
      if (line.at_end()) throw InputError("the list of values has no closing brace");
      if (const Word value = line.word(",}")) column.declared.push_back(*value);
      line.take(',');
    }
    return;
  }
  const std::string type = lowered(line.word(" \t[%").value_or(""));
  if (type == "numeric" || type == "real" || type == "integer") {
    column.kind = Column::Numbers;
  } else if (type != "string" && type != "date") {
    throw InputError(
        fmt::format("the type {} is not one of numeric, string, date and {{a, b}}", cited(type)));
  }
}

/// What a sparse row leaves out is 0, or the first value that was declared.
std::vector<Word> sparse_row(Scanner& line, const Sheet& sheet) {
  std::vector<Word> words;
  words.reserve(sheet.columns.size());
  for (const Column& column : sheet.columns)
    words.emplace_back(column.declared.empty() ? "0" : column.declared.front());
  while (!line.take('}')) {
    if (line.at_end()) throw InputError("the sparse row has no closing brace");
    const std::string place = line.word(" \t,}").value_or("");
    std::size_t number = words.size();
    std::from_chars(place.data(), place.data() + place.size(), number);
    if (!is_number(place) || number >= words.size())
      throw InputError(
          fmt::format("{} is not an attribute's number, from 0 to {}", cited(place), words.size() - 1));
    words[number] = line.word(",}");
    line.take(',');
  }
  return words;
}

std::vector<Word> row_of(Scanner& line, const Sheet& sheet) {
  std::vector<Word> words;
  if (line.take('{')) {
    words = sparse_row(line, sheet);
    line.take(',');
  } else {
    while (!line.at_end() && !line.take('{')) {
      words.push_back(line.word(",\t%"));
      line.take(',');
    }
  }
  if (!line.at_end()) throw InputError("the row has a weight, and weights are not supported");
  return words;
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
  Sheet sheet;
  bool in_data = false;
  for_each_line(text, 1, [&](std::size_t number, std::string_view raw) {
    Scanner line(raw);
    if (line.at_end()) return;
    std::vector<Word> words;
    try {
      if (!in_data) {
        const std::string keyword = lowered(line.word(" \t%").value_or(""));
        in_data = keyword == "@data" && !sheet.columns.empty();
        if (keyword == "@attribute") return add_attribute(line, sheet);
        if (in_data || keyword == "@relation") return;
        throw InputError(fmt::format("{} stands where @attribute, or then @data, should", cited(keyword)));
      }
      words = row_of(line, sheet);
    } catch (const InputError& error) {
      if (!in_data) throw InputError(fmt::format("line {}: {}", number, error.what()));
      return sheet.faults.push_back({number, error.what()});
    }
    sheet.add_row(number, std::vector<Sheet::Cell>(words.begin(), words.end()));
  });
  return sheet;
}

}  // namespace endlore::data
