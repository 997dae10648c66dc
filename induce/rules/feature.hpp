#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace endlore::rules {

/// An attribute as the learners know it: a name, and the numbers that stand for its values.
struct Feature {
  enum Type : std::uint8_t { YesNo, Named, Integer };

  std::string name;
  Type type = YesNo;
  int low = 0;
  int high = 1;
  /// For a named type, whose values count from 0.
  std::vector<std::string> value_names{};
  /// For people; it changes nothing.
  std::string question{};
};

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
