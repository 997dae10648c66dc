#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>
#include <optional>

#include "induce/rules/book/book_json.hpp"
#include "induce/rules/book/shown.hpp"

namespace endlore::rules {

/// A value in a user's JSON, and where it is. Whatever is not as expected is a BookError that names the
/// place.
class JsonPlace {
 public:
  JsonPlace(const nlohmann::json& value, std::string path) : value_(&value), path_(std::move(path)) {}

  [[noreturn]] void refuse(std::string_view cause) const {
    throw BookError(fmt::format("{} {}", path_.empty() ? "the file" : path_, cause));
  }

  [[noreturn]] void refuse_as_not(std::string_view what) const {
    refuse(fmt::format("is {}, which is not {}", value_->dump(), what));
  }

  std::optional<JsonPlace> find(const std::string& key) const {
    expect(value_->is_object(), "an object");
    if (!value_->contains(key)) return std::nullopt;
    return JsonPlace(value_->at(key), path_.empty() ? key : path_ + "." + key);
  }

  JsonPlace operator[](const std::string& key) const {
    if (const std::optional<JsonPlace> found = find(key)) return *found;
    refuse(fmt::format("lacks \"{}\"", key));
  }

  /// A misspelt key would otherwise change a rule in silence.
  void allow_only(const std::vector<std::string>& keys) const {
    expect(value_->is_object(), "an object");
    for (const auto& entry : value_->items()) {
      if (std::ranges::count(keys, entry.key()) == 0)
        refuse(fmt::format("cannot have the key {}", nlohmann::json(entry.key()).dump()));
    }
  }

  std::vector<JsonPlace> items(std::size_t most) const {
    expect(value_->is_array(), "a list");
    if (value_->size() > most) refuse(fmt::format("has {} items, and the limit is {}", value_->size(), most));
    std::vector<JsonPlace> found;
    for (const nlohmann::json& item : *value_)
      found.emplace_back(item, fmt::format("{}[{}]", path_, found.size()));
    return found;
  }

  bool is_text() const { return value_->is_string(); }

  /// For names and values, which are printed only through `shown`.
  std::string any_text() const {
    expect(is_text(), "a string");
    return value_->get<std::string>();
  }

  /// Control characters are refused, since the text is printed.
  std::string text() const {
    std::string found = any_text();
    expect(std::ranges::none_of(found, [](unsigned char letter) { return letter < ' '; }),
           "one line of plain text");
    return found;
  }

  std::string text_or(const std::string& key, const std::string& fallback) const {
    const std::optional<JsonPlace> found = find(key);
    return found ? found->text() : fallback;
  }

  bool truth() const {
    expect(value_->is_boolean(), "true or false");
    return value_->get<bool>();
  }

  double number() const {
    expect(value_->is_number(), "a number");
    return value_->get<double>();
  }

  template <typename Integer>
  Integer integer(Integer low, Integer high) const {
    const bool fits = value_->is_number_integer() && value_->get<double>() >= static_cast<double>(low) &&
                      value_->get<double>() <= static_cast<double>(high);
    expect(fits, fmt::format("a whole number from {} to {}", low, high));
    return value_->get<Integer>();
  }

  /// Where this string stands among `names`.
  std::size_t place_in(const std::vector<std::string>& names, std::string_view what) const {
    const auto found = std::ranges::find(names, any_text());
    if (found == names.end()) refuse_as_not(what);
    return static_cast<std::size_t>(found - names.begin());
  }

 private:
  void expect(bool is_so, std::string_view what) const {
    if (!is_so) refuse(fmt::format("must be {}", what));
  }

  const nlohmann::json* value_;
  std::string path_;
};

}  // namespace endlore::rules
