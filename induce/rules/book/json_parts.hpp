#pragma once

// What books and structure files have in common.

#include <map>
#include <set>

#include "induce/rules/book/json_place.hpp"

namespace endlore::rules {

inline constexpr std::size_t most_names = 10'000;

/// Refuses a text that is too long or too deep before parsing it. Throws BookError, as do the others.
nlohmann::json parse_json(std::string_view text);

/// The `name` of each entry. None may repeat.
std::vector<std::string> names_in(const std::vector<JsonPlace>& entries);
std::vector<std::string> names_of(const std::vector<Feature>& features);

/// For each attribute, the numbers that tests anywhere in the JSON compare it with.
std::map<std::string, std::set<double>> cuts_in(const nlohmann::json& json);

int read_value(const JsonPlace& json, const Feature& feature);
Body read_body(const JsonPlace& json, const std::vector<Feature>& features,
               const std::vector<std::string>& concepts, int depth = 0);
nlohmann::ordered_json json_of(const Rules& book, const Body& body);

/// `kind` is as in "a rule book". Gives the file's version.
inline int require_format(const JsonPlace& json, std::string_view format, int newest, std::string_view kind) {
  if (json.text_or("format", "") != format)
    json.refuse(fmt::format(R"(is not {}: it lacks "format": "{}")", kind, format));
  const int version = json["version"].integer(1, 1'000'000'000);
  if (version > newest) {
    json.refuse(fmt::format("has format version {}, and this endlore reads up to version {}. Upgrade endlore",
                            version, newest));
  }
  return version;
}

void require_book_format(const JsonPlace& json);
Book read_book(const nlohmann::json& json);

}  // namespace endlore::rules
