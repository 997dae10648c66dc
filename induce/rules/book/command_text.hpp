#pragma once

#include <optional>
#include <string>
#include <vector>

#include "induce/rules/book/shown.hpp"

namespace endlore::rules {

/// The command line that a book records, to say how to make it again.
class CommandText {
 public:
  explicit CommandText(const std::vector<std::string>& words) {
    for (const std::string& word : words) text_ += " " + shown(word);
  }

  // An option that was not given adds nothing.

  CommandText& flag(const std::string& name, bool is_given) { return is_given ? as_typed(name) : *this; }
  CommandText& option(const std::string& name, std::optional<int> value) {
    return value ? as_typed(name + " " + std::to_string(*value)) : *this;
  }
  CommandText& files(const std::string& name, const std::vector<std::string>& paths) {
    for (const std::string& path : paths) as_typed(name + " " + shown(path));
    return *this;
  }

  const std::string& text() const { return text_; }

 private:
  CommandText& as_typed(const std::string& words) {
    text_ += " " + words;
    return *this;
  }

  std::string text_ = "endlore";
};

}  // namespace endlore::rules
