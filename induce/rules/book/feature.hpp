#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace endlore::rules {

/// An attribute as the learners know it: a name, and the numbers that stand for its values.
struct Feature {
  enum Type : std::uint8_t { YesNo, Named, Integer, Number };

  std::string name;
  Type type = YesNo;
  int low = 0;
  int high = 1;
  /// For a named type, whose values count from 0.
  std::vector<std::string> value_names{};
  /// For people; it changes nothing.
  std::string question{};
  /// For a number, in rising order. Its value is how many of them it exceeds.
  std::vector<double> cuts{};
  /// For a named type: nothing, or for each value a sentence that says so, which may be empty.
  std::vector<std::string> sentences{};
  /// What rules take an unknown value to be.
  int usual = 0;
  /// Those of its own definition. A book that uses it is so much larger.
  int conditions = 0;

  /// How many known values it has.
  int size() const { return high - low + 1; }
  bool is_ordered() const { return type == Integer || type == Number; }
  /// For a type that is not ordered.
  std::string name_of(int value) const {
    if (type == Named) return value_names[value];
    return value == 0 ? "no" : "yes";
  }
  /// Stands for a missing value, or one that is not listed.
  int unknown() const { return high + 1; }
  /// Some number that has this value.
  double number_with(int value) const {
    if (value < high) return cuts[value];
    return cuts.empty() ? 0 : std::max(cuts.back() + 1, std::nextafter(cuts.back(), HUGE_VAL));
  }
  int value_of(double number) const {
    return static_cast<int>(std::ranges::lower_bound(cuts, number) - cuts.begin());
  }
};

/// A known value of a feature, as it is numbered in a copy of the feature that has fewer cuts.
inline int same_value(const Feature& feature, int value, const Feature& copy) {
  if (feature.type != Feature::Number) return value;
  return value < feature.high ? copy.value_of(feature.cuts[value]) : copy.high;
}

/// The value that means yes, if there are two and they are such as `t` and `f`.
std::optional<int> true_value(const Feature& feature);

/// Asks whether a feature's value is from `low` to `high`. Only a test of one named value can be denied.
struct Test {
  std::size_t feature = 0;
  int low = 0;
  int high = 0;
  bool is_denied = false;

  bool holds_for(int value) const { return (value >= low && value <= high) != is_denied; }
  bool operator==(const Test&) const = default;
};

/// The opposite of a test whose interval reaches an end of the feature's values, or is one named value.
inline Test opposite(const Feature& feature, Test test) {
  if (feature.type == Feature::Named && feature.high > 1) {
    test.is_denied = !test.is_denied;
    return test;
  }
  if (test.low <= feature.low) return {.feature = test.feature, .low = test.high + 1, .high = feature.high};
  return {.feature = test.feature, .low = feature.low, .high = test.low - 1};
}

}  // namespace endlore::rules
