#pragma once

#include <map>
#include <set>

#include "induce/data/sheet.hpp"

namespace endlore::data {

inline constexpr std::size_t most_classes = 256;
inline constexpr std::size_t most_values = 10'000;

/// What the user says the columns are. Each is given by its name or its number.
struct Roles {
  /// By default the last.
  std::optional<std::string> class_column = std::nullopt;
  std::vector<std::string> ignored{};
  /// Their numbers are only names.
  std::vector<std::string> nominal{};
  /// If given, the other of `.` and `,` groups thousands.
  std::optional<char> decimal_mark = std::nullopt;
  /// Thresholds that numbers must have, besides those between their values.
  std::map<std::string, std::set<double>> cuts{};
};

struct TrainingSet {
  std::string class_name;
  rules::Dataset data{};
  std::vector<std::string> classes{};
  /// The rows that have a class.
  std::vector<rules::RowNumber> rows{};
  /// By row.
  std::vector<std::uint32_t> lines{};
  std::vector<std::string> notes{};
};

/// Gives each column a type. Values and classes are put in order, so that neither the order of the rows nor
/// the format of the file matters. Throws InputError, also for the first of the sheet's faults.
TrainingSet training_set_of(const Sheet& sheet, const Roles& roles);

}  // namespace endlore::data
