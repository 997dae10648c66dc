#include "induce/data/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <numeric>

#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore::data {
namespace {

bool means_missing(std::string_view text) {
  constexpr std::array<std::string_view, 11> words{"NA",   "N/A",  "n/a",  "#N/A", "NaN", "nan",
                                                   "NULL", "null", "None", "-",    "."};
  return std::ranges::count(words, text) > 0;
}

Numbers read_with(const Column& column, char decimal_mark) {
  Numbers numbers{.values = {std::nullopt}, .misfits = {}};
  for (int code = 1; code < std::ssize(column.texts()); ++code) {
    const std::string_view text = trimmed(column.texts()[code]);
    if (!numbers.values.emplace_back(parse_number(text, decimal_mark)) && !means_missing(text))
      numbers.misfits.push_back(code);
  }
  return numbers;
}

}  // namespace

std::optional<double> parse_number(std::string_view text, char decimal_mark) {
  const bool is_negative = text.starts_with('-');
  if (is_negative || text.starts_with('+')) text.remove_prefix(1);
  if (text.starts_with('-')) return std::nullopt;
  const char grouping = decimal_mark == '.' ? ',' : '.';
  const std::vector<std::string_view> groups = split(text.substr(0, text.find(decimal_mark)), grouping);
  std::string plain(groups.front());
  if (groups.size() > 1 && (plain.empty() || plain.size() > 3 || plain.front() == '0')) return std::nullopt;
  for (const std::string_view group : std::span(groups).subspan(1)) {
    if (group.size() != 3 || !is_number(group)) return std::nullopt;
    plain += group;
  }
  if (const std::size_t mark = text.find(decimal_mark); mark != std::string_view::npos)
    plain.append(".").append(text.substr(mark + 1));
  double number = 0;
  const auto [end, fault] = std::from_chars(plain.data(), plain.data() + plain.size(), number);
  if (fault != std::errc() || end != plain.data() + plain.size() || !std::isfinite(number))
    return std::nullopt;
  return is_negative && number != 0 ? -number : number;
}

Numbers numbers_in(const Sheet& sheet, const Column& column, std::optional<char> decimal_mark) {
  const auto with_comma = std::ranges::find_if(
      column.texts(), [](const std::string& text) { return text.find(',') != std::string::npos; });
  if (decimal_mark || with_comma == column.texts().end())
    return read_with(column, decimal_mark.value_or('.'));
  const Numbers by_point = read_with(column, '.');
  Numbers by_comma = read_with(column, ',');
  const std::size_t fewest = std::min(by_point.misfits.size(), by_comma.misfits.size());
  const bool are_both_marks_used = fewest > 0 && std::ranges::all_of(by_point.misfits, [&](int code) {
                                     return by_comma.values[code].has_value();
                                   });
  if (are_both_marks_used)
    throw InputError(fmt::format("the column {} has both decimal points and decimal commas. Use one kind",
                                 cited(column.name)));
  if (by_point.misfits.size() != by_comma.misfits.size() || fewest > 0)
    return by_point.misfits.size() == fewest ? by_point : by_comma;
  // Semicolons are used where the comma is the decimal mark.
  if (sheet.delimiter == ';') return by_comma;
  throw InputError(fmt::format(
      "in the column {}, the comma of {} may mark decimals or thousands. Give --decimal ',' or --decimal '.'",
      cited(column.name), cited(*with_comma)));
}

double cut_between(double low, double high, bool is_whole) {
  const double middle = std::midpoint(low, high);
  double cut = std::floor(middle);
  if (!is_whole) {
    const int decimals = static_cast<int>(std::clamp(std::ceil(-std::log10(middle - low)), 0.0, 22.0));
    cut = std::round(middle * std::pow(10.0, decimals)) / std::pow(10.0, decimals);
  }
  // Adding zero turns -0 into 0.
  return cut >= low && cut < high ? cut + 0.0 : low;
}

}  // namespace endlore::data
