#include "induce/data/matching.hpp"

#include <fmt/core.h>

#include <cmath>

#include "induce/data/formats.hpp"
#include "induce/data/numbers.hpp"
#include "induce/data/training_set.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text_file.hpp"

namespace endlore::data {
namespace {

/// Without what the formats of files differ in: accents composed or not, runs of blanks, a last full stop.
std::string plainest(std::string_view text) {
  if (text.size() > 1 && text.ends_with('.')) text.remove_suffix(1);
  return with_single_blanks(composed(text));
}

/// A spreadsheet may have turned 1 into 1.0.
std::optional<int> place_among(const std::vector<std::string>& names, const std::string& text) {
  auto found = std::ranges::find(names, text);
  if (found == names.end()) found = std::ranges::find(names, plainest(text), plainest);
  if (const std::optional<double> number = parse_number(text, '.'); number && found == names.end())
    found = std::ranges::find(names, fmt::format("{}", *number));
  return found == names.end() ? std::nullopt : std::optional<int>(found - names.begin());
}

}  // namespace

Matching::Matching(const rules::Book& book, const Sheet& sheet,
                   const std::optional<std::string>& class_column, std::optional<char> decimal_mark)
    : book_(book) {
  for (const rules::Feature& feature : book.features) {
    const std::optional<std::size_t> number = sheet.find(feature.name);
    if (!number)
      throw InputError(
          fmt::format("it has no column {}, which the book tests. --columns gives names to all its columns",
                      cited(feature.name)));
    const Column& column = sheet.columns[*number];
    std::vector<int> values(column.texts().size(), feature.unknown());
    if (feature.is_ordered()) {
      const Numbers numbers = numbers_in(sheet, column, decimal_mark);
      for (std::size_t code = 0; code < values.size(); ++code) {
        const std::optional<double> found = numbers.values[code];
        if (!found) continue;
        values[code] =
            feature.type == rules::Feature::Number
                ? feature.value_of(*found)
                : static_cast<int>(std::clamp<double>(std::ceil(*found), feature.low, feature.high));
      }
      for (const int code : numbers.misfits) values[code] = misfit;
    } else {
      const std::vector<std::string> names =
          feature.type == rules::Feature::Named ? feature.value_names : std::vector<std::string>{"no", "yes"};
      for (std::size_t code = 1; code < values.size(); ++code)
        values[code] = place_among(names, column.texts()[code]).value_or(feature.unknown());
    }
    sources_.push_back({.column = &column, .values = std::move(values)});
  }
  for (const rules::Class& one : book.classes) classes_.push_back(one.name);
  const std::optional<std::size_t> number = class_column
                                                ? sheet.column_for(*class_column)
                                                : sheet.find(book.is_about_data() ? book.domain : "class");
  if (!number) return;
  labels_ = {.column = &sheet.columns[*number], .values = {0}};
  if (labels_.column->texts().size() > most_classes + 1)
    throw InputError(fmt::format("the class column {} has more than {} different values",
                                 cited(labels_.column->name), most_classes));
  for (const std::string& text : std::span(labels_.column->texts()).subspan(1)) {
    if (!place_among(classes_, text)) classes_.push_back(text);
    labels_.values.push_back(*place_among(classes_, text));
  }
}

std::optional<std::string> Matching::fault_in(std::size_t row) const {
  for (std::size_t feature = 0; feature < sources_.size(); ++feature) {
    const Column& column = *sources_[feature].column;
    if (value(row, feature) == misfit)
      return fmt::format("{} is not a number, which {} must be", cited(column.texts()[code(row, feature)]),
                         cited(column.name));
  }
  return std::nullopt;
}

std::vector<std::string> Matching::notes_on(std::size_t row) const {
  std::vector<std::string> notes;
  for (std::size_t feature = 0; feature < sources_.size(); ++feature) {
    if (value(row, feature) != book_.features[feature].unknown()) continue;
    const Column& column = *sources_[feature].column;
    const bool is_new = code(row, feature) != Column::missing && !book_.features[feature].is_ordered();
    notes.push_back(
        is_new ? fmt::format("{} has the value {}, which was never seen in training, and counts as unknown",
                             cited(column.name), cited(column.texts()[code(row, feature)]))
               : cited(column.name) + " is unknown");
  }
  return notes;
}

std::optional<std::size_t> Matching::label(std::size_t row) const {
  if (labels_.column == nullptr || labels_.column->codes()[row] == Column::missing) return std::nullopt;
  return labels_.values[labels_.column->codes()[row]];
}

}  // namespace endlore::data
