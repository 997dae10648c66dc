#include "induce/data/sheet.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "solver/base/error.hpp"
#include "solver/base/text.hpp"
#include "solver/base/text_file.hpp"

namespace endlore::data {

void require_room(std::size_t rows, std::size_t columns) {
  if (rows * columns > most_cells)
    throw InputError(fmt::format("it has more than {} cells, which is the limit", most_cells));
}

int Column::code_of(std::string_view text) {
  // Most columns have so few values that a search beats hashing.
  constexpr std::size_t few = 8;
  for (std::size_t code = 1; code < std::min(few, texts_.size()); ++code) {
    if (std::ranges::equal(texts_[code], text, [](char one, char other) { return one == other; }))
      return static_cast<int>(code);
  }
  const auto [entry, is_new] = index_.try_emplace(std::string(text), static_cast<int>(texts_.size()));
  if (is_new) texts_.emplace_back(text);
  if (text.size() == 1) by_letter_[static_cast<unsigned char>(text.front())] = entry->second;
  return entry->second;
}

void Column::append(Column other) {
  std::vector<int> own{missing};
  for (const std::string& text : std::span(other.texts_).subspan(1)) own.push_back(code_of(text));
  other.codes_.recode(own);
  codes_.append(other.codes_);
}

void Column::respell(std::string (*spelling_of)(std::string_view)) {
  for (std::string& value : declared) value = spelling_of(value);
  if (std::ranges::all_of(texts_, [&](const std::string& text) { return spelling_of(text) == text; })) return;
  Column respelt;
  std::vector<int> codes{missing};
  for (const std::string& text : std::span(texts_).subspan(1))
    codes.push_back(respelt.code_of(spelling_of(text)));
  codes_.recode(codes);
  texts_ = std::move(respelt.texts_);
  index_ = std::move(respelt.index_);
  by_letter_ = respelt.by_letter_;
}

std::size_t Column::first_row_with(int code) const {
  std::size_t row = 0;
  while (codes_[row] != code) ++row;
  return row;
}

Column& Sheet::add_column(std::string name, Column::Kind kind) {
  if (columns.size() == most_columns)
    throw InputError(fmt::format("it has more than {} columns, which is the limit", most_columns));
  Column& column = columns.emplace_back();
  column.name = std::move(name);
  column.kind = kind;
  return column;
}

void Sheet::add_row(std::size_t line, std::span<const Cell> cells) {
  if (cells.size() != columns.size()) {
    const bool may_be_split = cells.size() > columns.size() && delimiter == ',';
    faults.push_back(
        {line, fmt::format("there are {} columns, and this row has {}{}", columns.size(), cells.size(),
                           may_be_split ? ". A cell with a comma in it, such as a decimal comma, needs quotes"
                                        : "")});
    return;
  }
  require_room(size() + 1, columns.size());
  lines.push_back(static_cast<std::uint32_t>(line));
  for (std::size_t at = 0; at < cells.size(); ++at)
    cells[at] ? columns[at].add(*cells[at]) : columns[at].add_missing();
}

void Sheet::append(Sheet other) {
  require_room(size() + other.size(), columns.size());
  lines.insert(lines.end(), other.lines.begin(), other.lines.end());
  faults.insert(faults.end(), other.faults.begin(), other.faults.end());
  for (std::size_t at = 0; at < columns.size(); ++at) columns[at].append(std::move(other.columns[at]));
}

std::optional<std::size_t> Sheet::find(std::string_view name) const {
  auto found = std::ranges::find(columns, name, &Column::name);
  if (found == columns.end())
    found = std::ranges::find(columns, composed(name),
                              [](const Column& column) { return composed(column.name); });
  return found == columns.end() ? std::nullopt : std::optional<std::size_t>(found - columns.begin());
}

std::size_t Sheet::column_for(std::string_view name) const {
  if (const std::optional<std::size_t> found = find(name)) return *found;
  constexpr std::size_t most_listed = 12;
  std::vector<std::string> names;
  for (std::size_t number = 0; number < columns.size(); ++number) {
    if (name == std::to_string(number + 1)) return number;
    if (number <= most_listed) names.push_back(number < most_listed ? cited(columns[number].name) : "...");
  }
  throw InputError(fmt::format("it has no column {}. Its columns are {}", cited(name), joined(names, ", ")));
}

}  // namespace endlore::data
