#pragma once

#include <algorithm>
#include <cctype>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace endlore {

inline std::string_view trimmed(std::string_view text, std::string_view padding = " \t\r\n") {
  const std::size_t start = text.find_first_not_of(padding);
  if (start == std::string_view::npos) return {};
  return text.substr(start, text.find_last_not_of(padding) - start + 1);
}

inline bool is_number(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, [](char digit) { return digit >= '0' && digit <= '9'; });
}

inline bool is_ascii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char letter) { return letter < 0x80; });
}

/// Only the letters of ASCII change.
inline std::string lowered(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return text;
}

/// The parts between blanks.
inline std::vector<std::string_view> words_of(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trimmed(text); !text.empty(); text = trimmed(text.substr(words.back().size())))
    words.push_back(text.substr(0, text.find_first_of(" \t\r\n")));
  return words;
}

/// The parts between separators, empty ones included.
inline std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = text.find(separator); end != std::string_view::npos; end = text.find(separator)) {
    parts.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  parts.push_back(text);
  return parts;
}

template <typename Texts>
std::string joined(const Texts& texts, std::string_view separator) {
  std::string whole;
  for (bool is_first = true; const auto& text : texts)
    whole.append(std::exchange(is_first, false) ? "" : separator).append(text);
  return whole;
}

inline std::vector<std::string> numerals_of(const std::vector<int>& numbers) {
  std::vector<std::string> numerals;
  numerals.reserve(numbers.size());
  for (const int number : numbers) numerals.push_back(std::to_string(number));
  return numerals;
}

inline void replace_all(std::string& text, std::string_view old_text, std::string_view new_text) {
  for (std::size_t at = text.find(old_text); at != std::string::npos;
       at = text.find(old_text, at + new_text.size())) {
    text.replace(at, old_text.size(), new_text);
  }
}

/// Undoes what web pages and word processors do to blanks and dashes.
inline std::string as_typed(std::string text) {
  if (is_ascii(text)) return text;
  for (const std::string_view blank :
       {"\u00A0", "\u2002", "\u2003", "\u2007", "\u2009", "\u200A", "\u200B", "\u200C", "\u200D", "\u200E",
        "\u2028", "\u202F", "\u2060", "\u3000", "\uFEFF"})
    replace_all(text, blank, " ");
  for (const std::string_view dash : {"\u2010", "\u2011", "\u2012", "\u2013", "\u2014", "\u2212"})
    replace_all(text, dash, "-");
  return text;
}

/// Breaks at spaces. Only a single word makes a line longer than `width`.
inline std::vector<std::string> wrapped(std::string_view text, std::size_t width) {
  std::vector<std::string> lines(1);
  for (const std::string_view word : split(text, ' ')) {
    if (word.empty()) continue;
    if (!lines.back().empty() && lines.back().size() + 1 + word.size() > width) lines.emplace_back();
    lines.back().append(lines.back().empty() ? "" : " ").append(word);
  }
  return lines;
}

}  // namespace endlore
