#include "attributes/stored_text.hpp"

#include <fmt/core.h>

#include <array>

#include "solver/base/text.hpp"

namespace endlore {

std::string denial_of(std::string_view sentence) {
  const std::vector<std::string_view> words = split(sentence, ' ');
  const auto is_verb = [](std::string_view word) { return word == "is" || word == "are"; };
  const auto is_knotty = [](std::string_view word) {
    return std::ranges::count(std::array{"and", "or", "not", "no", "that", "which", "who", "a", "some", "if"},
                              word) > 0;
  };
  const auto verb = std::ranges::find_if(words, is_verb);
  if (verb == words.end() || std::ranges::any_of(words.begin(), verb, is_knotty) ||
      std::ranges::any_of(verb, words.end(),
                          [&](std::string_view word) { return word != "a" && is_knotty(word); }))
    return fmt::format("it is not so that {}", sentence);
  const auto length = static_cast<std::size_t>(verb->end() - sentence.begin());
  return fmt::format("{} not{}", sentence.substr(0, length), sentence.substr(length));
}

std::string with_colors_swapped(std::string text) {
  for (const auto& [white, black] : {std::pair("White", "Black"), {"white", "black"}, {"WHITE", "BLACK"}}) {
    // No text of a book has a control character.
    replace_all(text, white, "\x01");
    replace_all(text, black, white);
    replace_all(text, "\x01", black);
  }
  return text;
}

}  // namespace endlore
