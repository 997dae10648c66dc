#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "induce/data/sheet.hpp"

namespace endlore::data {

/// A finite number, and nothing else. The other of `.` and `,` may group its thousands.
std::optional<double> parse_number(std::string_view text, char decimal_mark);

/// A column read as numbers.
struct Numbers {
  /// By code. Nothing for a missing value, a word such as `NA`, or a misfit.
  std::vector<std::optional<double>> values;
  /// The codes of the cells that are not numbers.
  std::vector<int> misfits;
};

/// Throws InputError if no mark is given and the cells leave open which is meant.
Numbers numbers_in(const Sheet& sheet, const Column& column, std::optional<char> decimal_mark);

/// A short number that is at least `low` and less than `high`: whole if asked, and otherwise near the middle.
double cut_between(double low, double high, bool is_whole);

}  // namespace endlore::data
