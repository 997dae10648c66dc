#include <algorithm>

#include "induce/data/formats.hpp"
#include "solver/base/text.hpp"

namespace endlore::data {
namespace {

struct Line {
  /// What stands before a colon.
  std::optional<std::string> name;
  std::vector<std::string> words{""};
};

/// A bar starts a comment, a backslash protects the next letter, and a last full stop is dropped.
Line split_line(std::string_view text, bool may_have_name) {
  Line line;
  text = trimmed(text);
  for (std::size_t at = 0; at < text.size() && text[at] != '|'; ++at) {
    const char letter = text[at];
    if (letter == '.' && trimmed(text.substr(at + 1)).find_first_not_of('|') != 0) break;
    if (letter == ',') {
      line.words.emplace_back();
    } else if (letter == ':' && may_have_name && !line.name && line.words.size() == 1) {
      line.name = trimmed(line.words.back());
      line.words.back().clear();
    } else {
      line.words.back() += letter == '\\' && at + 1 < text.size() ? text[++at] : letter;
    }
  }
  for (std::string& word : line.words) word = std::string(trimmed(word));
  return line;
}

bool is_blank(const Line& line) { return !line.name && line.words.size() == 1 && line.words.front().empty(); }

/// False if the entry declares no attribute.
bool add_attribute(const Line& entry, Sheet& sheet) {
  if (!entry.name) return false;
  const std::string& type = entry.words.front();
  Column& column = sheet.add_column(*entry.name, Column::Names);
  if (entry.words.size() > 1) {
    column.declared = entry.words;
  } else if (type == "continuous") {
    column.kind = Column::Numbers;
  } else if (type == "ignore" || type == "label") {
    column.kind = Column::Ignored;
  } else {
    return type.starts_with("discrete") || (!type.empty() && type.find(' ') == std::string::npos);
  }
  return true;
}

}  // namespace

std::optional<Sheet> read_names(std::string_view text) {
  std::vector<Line> entries;
  for_each_line(text, 1, [&](std::size_t, std::string_view raw) {
    const bool continues = !entries.empty() && entries.back().words.back().empty();
    Line line = split_line(raw, !continues);
    if (is_blank(line)) return;
    if (!continues) return entries.push_back(std::move(line));
    entries.back().words.pop_back();
    std::ranges::move(line.words, std::back_inserter(entries.back().words));
  });
  if (entries.size() < 2 || entries.front().name) return std::nullopt;
  Sheet sheet;
  for (const Line& entry : std::span(entries).subspan(1)) {
    if (!add_attribute(entry, sheet)) return std::nullopt;
  }
  // The first entry lists the classes or, as C5.0 allows, names their attribute.
  const std::vector<std::string>& classes = entries.front().words;
  if (classes.size() == 1) {
    sheet.class_column = sheet.find(classes.front());
    return sheet.class_column ? std::optional(sheet) : std::nullopt;
  }
  sheet.add_column(sheet.find("class") ? "the class" : "class", Column::Names).declared = classes;
  return sheet;
}

void add_c45_rows(std::string_view text, std::size_t first_line, Sheet& sheet) {
  for_each_line(text, first_line, [&](std::size_t number, std::string_view raw) {
    const Line line = split_line(raw, false);
    if (is_blank(line)) return;
    std::vector<Sheet::Cell> cells;
    cells.reserve(line.words.size());
    for (const std::string& word : line.words)
      cells.push_back(word.empty() || word == "?" ? std::nullopt : Sheet::Cell(word));
    sheet.add_row(number, cells);
  });
}

}  // namespace endlore::data
