#pragma once

#include <algorithm>
#include <cctype>
#include <string>

namespace endlore::rules {

/// Only the letters of ASCII change.
inline std::string lowered(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return text;
}

}  // namespace endlore::rules
