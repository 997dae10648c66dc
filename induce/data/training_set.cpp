#include "induce/data/training_set.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numeric>

#include "induce/data/numbers.hpp"
#include "solver/base/error.hpp"
#include "solver/base/parallel.hpp"
#include "solver/base/text.hpp"

namespace endlore::data {
namespace {

struct Coding {
  rules::Feature feature;
  /// By the column's code.
  std::vector<int> values;
};

/// Numbers come first and by size, and then words by their letters.
Coding as_names(const Column& column) {
  const std::vector<std::string>& texts = column.texts();
  std::vector<std::tuple<double, std::string_view, std::size_t>> order;
  for (std::size_t code = 1; code < texts.size(); ++code)
    order.emplace_back(parse_number(texts[code], '.').value_or(HUGE_VAL), texts[code], code);
  std::ranges::sort(order);
  Coding coding{.feature = {.name = column.name,
                            .type = rules::Feature::Named,
                            .high = static_cast<int>(order.size()) - 1},
                .values = std::vector<int>(texts.size(), static_cast<int>(order.size()))};
  for (const auto& [number, text, code] : order) {
    coding.values[code] = static_cast<int>(coding.feature.value_names.size());
    coding.feature.value_names.emplace_back(text);
  }
  return coding;
}

Coding as_numbers(const Column& column, const Numbers& numbers, const Roles& roles) {
  std::vector<double> sorted;
  for (const std::optional<double>& number : numbers.values) {
    if (number) sorted.push_back(*number);
  }
  std::ranges::sort(sorted);
  const bool is_whole =
      std::ranges::all_of(sorted, [](double number) { return number == std::floor(number); });
  Coding coding{.feature = {.name = column.name, .type = rules::Feature::Number}, .values = {}};
  std::vector<double>& cuts = coding.feature.cuts;
  for (std::size_t at = 1; at < sorted.size(); ++at) {
    if (sorted[at - 1] < sorted[at]) cuts.push_back(cut_between(sorted[at - 1], sorted[at], is_whole));
  }
  if (const auto asked = roles.cuts.find(column.name); asked != roles.cuts.end()) {
    std::vector<double> all;
    std::ranges::set_union(cuts, asked->second, std::back_inserter(all));
    cuts = all;
  }
  coding.feature.high = static_cast<int>(cuts.size());
  for (const std::optional<double>& number : numbers.values)
    coding.values.push_back(number ? coding.feature.value_of(*number) : coding.feature.unknown());
  return coding;
}

bool are_rare(const std::vector<int>& codes, const Column& column) {
  std::size_t rows = 0;
  for (std::size_t row = 0; row < column.codes().size(); ++row)
    rows += std::ranges::binary_search(codes, column.codes()[row]) ? 1 : 0;
  return 10 * rows < column.codes().size();
}

/// Two values that differ only in their capitals or a full stop are probably meant to be one.
void note_near_twins(const Column& column, std::vector<std::string>& notes) {
  std::map<std::string, std::string> first_with;
  for (const std::string& text : column.texts()) {
    const std::string plain = lowered(std::string(trimmed(text, ".")));
    const auto [first, is_new] = first_with.try_emplace(plain, text);
    if (is_new || plain.size() < 2) continue;
    return notes.push_back(fmt::format("in the column {}, {} and {} count as different values",
                                       cited(column.name), cited(first->second), cited(text)));
  }
}

/// As 2024-01-31, 31.01.24, 3 Jan 2024 or 12:30.
bool is_date_or_time(std::string_view text) {
  std::string shape;
  for (const char letter : lowered(std::string(text))) {
    const char kind = is_number({&letter, 1}) ? '9' : letter >= 'a' && letter <= 'z' ? 'a' : letter;
    if (!shape.ends_with(kind)) shape += kind;
  }
  return std::ranges::any_of(
      std::array{"9-9", "9/9", "9.9.9", "9:9", "9 a 9", "9. a 9", "9-a-9", "a 9, 9", "a 9 9"},
      [&](std::string_view start) {
        // 10-19 is a range, and 2024-01 a month.
        return shape.starts_with(start) && (shape != "9-9" || (text.size() == 7 && text[4] == '-'));
      });
}

/// As 5%, $1,200 or 3,50 €.
bool is_amount(std::string_view text) {
  std::string bare = as_typed(std::string(text));
  const std::size_t length = bare.size();
  for (const char* const sign : {"%", "‰", "°", "$", "€", "£", "¥"}) replace_all(bare, sign, "");
  const bool has_sign = bare.size() < length;
  std::erase(bare, ' ');
  return has_sign && (parse_number(bare, '.') || parse_number(bare, ','));
}

/// A rule can say "above 5%" or "before 2024" only of plain numbers.
void note_lost_order(const Column& column, std::vector<std::string>& notes) {
  const auto texts = std::span(column.texts()).subspan(1);
  const bool has_dates =
      column.kind == Column::Dates || 2 * std::ranges::count_if(texts, is_date_or_time) > std::ssize(texts);
  const auto amount = std::ranges::find_if(texts, is_amount);
  if (!has_dates && amount == texts.end()) return;
  notes.push_back(fmt::format(
      "the column {} has {} such as {}, which count as names and have no order. {}", cited(column.name),
      has_dates ? "dates or times" : "amounts", cited(has_dates ? texts.front() : *amount),
      has_dates ? "Write them as numbers, as in 20240131" : "Remove the signs to have numbers"));
}

Coding coding_of(const Sheet& sheet, const Column& column, Column::Kind kind, const Roles& roles,
                 std::vector<std::string>& notes) {
  const std::size_t distinct = column.texts().size() - 1;
  const auto is_bit = [](const std::string& text) { return text.empty() || text == "0" || text == "1"; };
  const bool is_yes_no = kind == Column::Undeclared && !roles.cuts.contains(column.name) &&
                         std::ranges::all_of(column.texts(), is_bit);
  if (kind != Column::Names && kind != Column::Dates && !is_yes_no) {
    const Numbers numbers = numbers_in(sheet, column, roles.decimal_mark);
    const auto fits = static_cast<std::size_t>(
        std::ranges::count_if(numbers.values, [](auto number) { return number.has_value(); }));
    if (numbers.misfits.empty() && (fits > 0 || kind == Column::Numbers))
      return as_numbers(column, numbers, roles);
    // A few words among many numbers are slips, and would turn every number into a name.
    if (kind == Column::Numbers || fits > 5 * numbers.misfits.size() ||
        (fits > 1 && are_rare(numbers.misfits, column))) {
      const int misfit = numbers.misfits.front();
      throw InputError(fmt::format(
          "line {}: {} is not a number, as the rest of the column {} is. Correct it, write ? if it "
          "is unknown, or give the column to --nominal",
          sheet.lines[column.first_row_with(misfit)], cited(column.texts()[misfit]), cited(column.name)));
    }
    if (fits > 1)
      notes.push_back(fmt::format("the column {} has words such as {}, so its numbers count as names too",
                                  cited(column.name), cited(column.texts()[numbers.misfits.front()])));
  }
  if (kind != Column::Names) note_lost_order(column, notes);
  if (distinct > most_values) {
    throw InputError(
        fmt::format("the column {} has {} different values, and the limit is {}. Leave it out with --ignore",
                    cited(column.name), distinct, most_values));
  }
  note_near_twins(column, notes);
  return as_names(column);
}

void add_classes(const Sheet& sheet, const Column& column, TrainingSet& set) {
  if (const std::size_t classes = column.texts().size() - 1; classes == 0 || classes > most_classes) {
    throw InputError(fmt::format(
        "the class column {} has {} different values, and must have from 1 to {}. --class chooses another",
        cited(column.name), classes, most_classes));
  }
  note_near_twins(column, set.notes);
  Coding coding = as_names(column);
  set.classes = coding.feature.value_names;
  set.data.classes = set.classes.size();
  set.data.labels = column.codes();
  coding.values[Column::missing] = 0;
  set.data.labels.recode(coding.values);
  for (rules::RowNumber row = 0; row < sheet.size(); ++row) {
    if (column.codes()[row] != Column::missing) set.rows.push_back(row);
  }
  if (set.rows.size() == sheet.size()) return;
  set.notes.push_back(fmt::format("rows with no class are left out: {}, the first on line {}",
                                  sheet.size() - set.rows.size(),
                                  sheet.lines[column.first_row_with(Column::missing)]));
}

}  // namespace

TrainingSet training_set_of(const Sheet& sheet, const Roles& roles) {
  if (!sheet.faults.empty())
    throw InputError(fmt::format("line {}: {}", sheet.faults.front().line, sheet.faults.front().cause));
  if (sheet.columns.size() < 2)
    throw InputError(
        "it has one column, and needs a class and at least one attribute. --delimiter says what separates "
        "them");
  std::vector<Column::Kind> kinds;
  kinds.reserve(sheet.columns.size());
  for (const Column& column : sheet.columns)
    kinds.push_back(column.texts().size() == 1 ? Column::Ignored : column.kind);
  for (const std::string& name : roles.nominal) kinds[sheet.column_for(name)] = Column::Names;
  for (const std::string& name : roles.ignored) kinds[sheet.column_for(name)] = Column::Ignored;
  const std::size_t class_column = roles.class_column ? sheet.column_for(*roles.class_column)
                                                      : sheet.class_column.value_or(kinds.size() - 1);
  kinds[class_column] = Column::Ignored;
  TrainingSet set{.class_name = sheet.columns[class_column].name, .lines = sheet.lines};
  add_classes(sheet, sheet.columns[class_column], set);
  std::vector<std::pair<const Column*, std::vector<int>>> sources;
  for (std::size_t number = 0; number < kinds.size(); ++number) {
    const Column& column = sheet.columns[number];
    if (kinds[number] == Column::Ignored || column.texts().size() == 1) continue;
    Coding coding = coding_of(sheet, column, kinds[number], roles, set.notes);
    if (coding.feature.value_names.size() == sheet.size() && sheet.size() > 9)
      set.notes.push_back(fmt::format(
          "the column {} is different in every row, so rules on it fit no other. --ignore leaves it out",
          cited(column.name)));
    set.data.features.push_back(std::move(coding.feature));
    sources.emplace_back(&column, std::move(coding.values));
  }
  set.data.columns.resize(sources.size());
  in_parallel(std::size_t{0}, sources.size(), [&](std::size_t number) {
    set.data.columns[number] = sources[number].first->codes();
    set.data.columns[number].recode(sources[number].second);
  });
  return set;
}

}  // namespace endlore::data
