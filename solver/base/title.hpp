#pragma once

#include <string>

namespace endlore {

/// What a rule is called: a short name, and a sentence that the rule makes precise.
struct Title {
  std::string name;
  std::string text;
};

/// The name or, if that is taken, the first of NAME-2, NAME-3 and so on that is not.
template <typename IsTaken>
std::string unused_name(const std::string& wanted, IsTaken is_taken) {
  std::string name = wanted;
  for (int variant = 2; is_taken(name); ++variant) name = wanted + "-" + std::to_string(variant);
  return name;
}

}  // namespace endlore
