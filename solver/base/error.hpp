#pragma once

#include <stdexcept>
#include <string>
#include <string_view>

namespace endlore {

/// The user's text or request is at fault. The message names the input, the cause and the remedy.
class InputError : public std::invalid_argument {
 public:
  using std::invalid_argument::invalid_argument;
};

/// The machine is at fault: disk, memory, or a missing or damaged table.
class EnvironmentError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Does some work on an input, and puts its name before the message of any fault in it.
template <typename Work>
auto naming(const std::string& input, Work work) {
  try {
    return work();
  } catch (const std::invalid_argument& error) {
    throw InputError(input + ": " + error.what());
  }
}

/// A user's text as a message repeats it: quoted, cut short, and safe to print on a terminal.
inline std::string cited(std::string_view text) {
  constexpr std::size_t longest = 120;
  const auto is_ascii = [](char letter) { return static_cast<unsigned char>(letter) < 0x80; };
  if (text.size() == 1 && !is_ascii(text.front())) return "a letter outside ASCII";
  std::string shown(text.substr(0, longest));
  // A cut must not fall within a letter of several bytes.
  while (text.size() > longest && !shown.empty() && !is_ascii(shown.back())) shown.pop_back();
  for (char& letter : shown) {
    if (static_cast<unsigned char>(letter) < ' ') letter = '?';
  }
  return "'" + shown + (text.size() > longest ? "...'" : "'");
}

}  // namespace endlore
