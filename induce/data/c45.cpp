#include <fmt/core.h>

#include <algorithm>

#include "induce/data/formats.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore::data {
namespace {

/// A row, or an entry of a `.names` file.
struct Entry {
  /// What stands before a colon.
  std::optional<std::string> name;
  std::vector<std::string> words{""};
};

/// Whether a full stop before this text ends the entry, and is not one as in "St. Louis".
bool ends_entry(std::string_view rest, bool is_of_names) {
  rest = rest.substr(0, rest.find('|'));
  if (trimmed(rest).empty()) return true;
  const std::size_t mark = rest.find_first_of(":,");
  return is_of_names && std::isblank(static_cast<unsigned char>(rest.front())) != 0 &&
         mark != std::string_view::npos && rest[mark] == ':';
}

/// Adds to an entry from a line, up to a full stop, a comment or the end. A backslash protects the next
/// letter. Returns whether there was a full stop.
bool take_words(std::string_view& line, bool is_of_names, Entry& entry) {
  while (!line.empty() && line.front() != '|') {
    const char letter = line.front();
    line.remove_prefix(1);
    if (letter == '.' && ends_entry(line, is_of_names)) return true;
    if (letter == ',') {
      entry.words.emplace_back();
    } else if (letter == ':' && is_of_names && !entry.name && entry.words.size() == 1) {
      entry.name = with_single_blanks(std::exchange(entry.words.back(), {}));
    } else if (letter == '\\' && !trimmed(line).empty()) {
      entry.words.back() += line.front();
      line.remove_prefix(1);
    } else {
      entry.words.back() += letter;
    }
  }
  line = {};
  return false;
}

bool is_blank(const Entry& entry) {
  return !entry.name && entry.words.size() == 1 && trimmed(entry.words.front()).empty();
}

/// An entry may go on after a comma or a colon, and before a comma.
std::vector<Entry> entries_of(std::string_view text) {
  std::vector<Entry> entries;
  bool is_open = false;
  for_each_line(text, 1, [&](std::size_t, std::string_view line) {
    while (!(line = trimmed(line)).empty() && !line.starts_with('|')) {
      if (!is_open || !(line.starts_with(',') || trimmed(entries.back().words.back()).empty()))
        entries.emplace_back();
      is_open = !take_words(line, true, entries.back());
    }
  });
  std::erase_if(entries, is_blank);
  for (Entry& entry : entries) std::ranges::transform(entry.words, entry.words.begin(), with_single_blanks);
  return entries;
}

/// C5.0's `attributes excluded:` and `attributes included:`. False for any other entry.
bool apply_selection(const Entry& entry, Sheet& sheet) {
  const bool includes = entry.name == "attributes included";
  if (!includes && entry.name != "attributes excluded") return false;
  for (Column& column : sheet.columns) {
    if ((std::ranges::count(entry.words, column.name) > 0) != includes) column.kind = Column::Ignored;
  }
  return true;
}

/// False if the entry declares no attribute.
bool add_attribute(const Entry& entry, Sheet& sheet) {
  if (!entry.name) return false;
  const std::string& type = entry.words.front();
  if (type.starts_with('=')) {
    sheet.notes.push_back(
        fmt::format("the attribute {} is defined by a formula, and is left out", cited(*entry.name)));
    return true;
  }
  Column& column = sheet.add_column(*entry.name, Column::Names);
  if (entry.words.size() > 1) {
    column.declared = entry.words;
    constexpr std::string_view ordered = "[ordered]";
    if (type.starts_with(ordered)) column.declared.front() = trimmed(type.substr(ordered.size()));
  } else if (type == "continuous") {
    column.kind = Column::Numbers;
  } else if (type == "date" || type == "time" || type == "timestamp") {
    column.kind = Column::Dates;
  } else if (type == "ignore" || type == "label") {
    column.kind = Column::Ignored;
  } else {
    return type.starts_with("discrete") || (!type.empty() && type.find(' ') == std::string::npos);
  }
  return true;
}

}  // namespace

std::optional<Sheet> read_names(std::string_view text) {
  const std::vector<Entry> entries = entries_of(text);
  if (entries.size() < 2 || entries.front().name) return std::nullopt;
  Sheet sheet;
  for (const Entry& entry : std::span(entries).subspan(1)) {
    if (!apply_selection(entry, sheet) && !add_attribute(entry, sheet)) return std::nullopt;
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
    Entry row;
    take_words(raw, false, row);
    if (is_blank(row)) return;
    std::vector<Sheet::Cell> cells;
    cells.reserve(row.words.size());
    for (const std::string& padded : row.words) {
      const std::string_view word = trimmed(padded);
      cells.push_back(word.empty() || word == "?" ? std::nullopt : Sheet::Cell(word));
    }
    sheet.add_row(number, cells);
  });
}

std::string without_c45_marks(std::string_view text) {
  std::string plain;
  plain.reserve(text.size());
  for_each_line(text, 1, [&](std::size_t, std::string_view line) {
    // Bars may also separate the cells, or stand within quotes.
    const std::size_t bar = line.find('|');
    const std::string_view before = trimmed(line.substr(0, bar));
    const bool is_comment = bar != std::string_view::npos && before.find('"') == std::string_view::npos &&
                            (before.empty() || before.ends_with('.') ||
                             (line[bar - 1] == ' ' && before.find(',') != std::string_view::npos));
    line = line.substr(0, is_comment ? bar : line.size() - 1);
    const std::size_t last = line.find_last_not_of(" \t");
    const bool has_stop = last != std::string_view::npos && last > 0 && line[last] == '.' &&
                          std::string_view(",; \t").find(line[last - 1]) == std::string_view::npos;
    plain.append(has_stop ? line.substr(0, last) : line) += '\n';
  });
  return plain;
}

std::string with_single_blanks(std::string_view text) { return joined(words_of(text), " "); }

}  // namespace endlore::data
