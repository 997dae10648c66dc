#include "induce/rules/book/feature.hpp"

#include <array>

#include "solver/base/text.hpp"

namespace endlore::rules {

std::optional<int> true_value(const Feature& feature) {
  if (feature.type == Feature::YesNo) return 1;
  if (feature.value_names.size() != 2) return std::nullopt;
  const std::array names{lowered(feature.value_names[0]), lowered(feature.value_names[1])};
  for (const auto& [yes, no] :
       {std::pair("t", "f"), {"true", "false"}, {"yes", "no"}, {"y", "n"}, {"1", "0"}}) {
    for (const int value : {0, 1}) {
      if (names[value] == yes && names[1 - value] == no) return value;
    }
  }
  return std::nullopt;
}

}  // namespace endlore::rules
