#include "induce/rules/feature.hpp"

#include <cctype>

namespace endlore::rules {

std::optional<int> true_value(const Feature& feature) {
  if (feature.type == Feature::YesNo) return 1;
  if (feature.value_names.size() != 2) return std::nullopt;
  std::vector<std::string> names = feature.value_names;
  for (std::string& name : names)
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::tolower(letter); });
  for (const auto& [yes, no] :
       {std::pair("t", "f"), {"true", "false"}, {"yes", "no"}, {"y", "n"}, {"1", "0"}}) {
    for (const int value : {0, 1}) {
      if (names[value] == yes && names[1 - value] == no) return value;
    }
  }
  return std::nullopt;
}

}  // namespace endlore::rules
