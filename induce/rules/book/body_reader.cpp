#include "induce/rules/book/json_parts.hpp"

namespace endlore::rules {
namespace {

constexpr int deepest_json = 32;

void require_shallow(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char letter = text[at];
    if (letter == '\\') ++at;
    if (letter == '"') in_string = !in_string;
    if (in_string) continue;
    if (letter == ']' || letter == '}') --depth;
    if ((letter == '[' || letter == '{') && ++depth > deepest_json) {
      throw BookError(fmt::format("its brackets nest more than {} deep", deepest_json));
    }
  }
}

void add_cuts(const nlohmann::json& json, std::map<std::string, std::set<double>>& cuts) {
  if (!json.is_structured()) return;
  for (const nlohmann::json& item : json) add_cuts(item, cuts);
  if (!json.contains("attribute") || !json["attribute"].is_string()) return;
  for (const char* const key : {"above", "at_most"}) {
    if (json.contains(key) && json[key].is_number()) cuts[json["attribute"]].insert(json[key].get<double>());
  }
}

Test read_test(const JsonPlace& json, const std::vector<Feature>& features) {
  const auto found = std::ranges::find(features, json["attribute"].any_text(), &Feature::name);
  if (found == features.end()) json["attribute"].refuse_as_not("in the list of attributes");
  const Feature& feature = *found;
  Test test{.feature = static_cast<std::size_t>(found - features.begin()),
            .low = feature.low,
            .high = feature.high};
  if (feature.type == Feature::Number) {
    json.allow_only({"attribute", "above", "at_most"});
    if (!json.find("above") && !json.find("at_most")) json.refuse(R"(needs "above" or "at_most")");
    if (const auto bound = json.find("above")) test.low = feature.value_of(bound->number()) + 1;
    if (const auto bound = json.find("at_most")) test.high = feature.value_of(bound->number());
    if (test.low > test.high) json.refuse("can hold for no number");
    return test;
  }
  if (feature.type == Feature::Integer && !json.find("is")) {
    json.allow_only({"attribute", "at_least", "at_most"});
    if (!json.find("at_least") && !json.find("at_most"))
      json.refuse(R"(needs "is", "at_least" or "at_most")");
    if (const auto bound = json.find("at_least")) test.low = bound->integer(feature.low, feature.high);
    if (const auto bound = json.find("at_most")) test.high = bound->integer(test.low, feature.high);
    return test;
  }
  test.is_denied = feature.type == Feature::Named && json.find("is_not");
  const std::string key = test.is_denied ? "is_not" : "is";
  json.allow_only({"attribute", key});
  test.high = test.low = read_value(json[key], feature);
  return test;
}

}  // namespace

nlohmann::json parse_json(std::string_view text) {
  if (text.size() > largest_book_bytes)
    throw BookError(fmt::format("it is larger than {} MiB", largest_book_bytes >> 20));
  require_shallow(text);
  try {
    return nlohmann::json::parse(text);
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    throw BookError(fmt::format("it is not JSON in UTF-8: {}", cause.substr(cause.find("] ") + 2, 200)));
  }
}

std::vector<std::string> names_in(const std::vector<JsonPlace>& entries) {
  std::vector<std::string> names;
  for (const JsonPlace& entry : entries) {
    const std::string name = entry["name"].any_text();
    if (std::ranges::count(names, name) > 0)
      entry.refuse(fmt::format("repeats the name {}", nlohmann::json(name).dump()));
    names.push_back(name);
  }
  return names;
}

std::vector<std::string> names_of(const std::vector<Feature>& features) {
  std::vector<std::string> names;
  names.reserve(features.size());
  for (const Feature& feature : features) names.push_back(feature.name);
  return names;
}

std::map<std::string, std::set<double>> cuts_in(const nlohmann::json& json) {
  std::map<std::string, std::set<double>> cuts;
  add_cuts(json, cuts);
  return cuts;
}

int read_value(const JsonPlace& json, const Feature& feature) {
  if (feature.type == Feature::Number) return feature.value_of(json.number());
  if (feature.type == Feature::Integer) return json.integer(feature.low, feature.high);
  if (const std::optional<int> yes = true_value(feature);
      yes && (feature.type == Feature::YesNo || !json.is_text()))
    return json.truth() ? *yes : 1 - *yes;
  return static_cast<int>(json.place_in(feature.value_names, "a value of " + shown(feature.name)));
}

Body read_body(const JsonPlace& json, const std::vector<Feature>& features,
               const std::vector<std::string>& concepts, int depth) {
  for (const auto& [key, kind] :
       {std::pair("all", Body::All), std::pair("any", Body::Any), std::pair("none", Body::None)}) {
    if (!json.find(key)) continue;
    json.allow_only({key});
    if (depth == deepest_list)
      json.refuse(fmt::format("nests lists more than {} deep; make it a concept of its own", deepest_list));
    Body list{.kind = kind};
    for (const JsonPlace& item : json[key].items(most_names))
      list.items.push_back(read_body(item, features, concepts, depth + 1));
    return list;
  }
  if (!json.find("concept")) return {.test = read_test(json, features)};
  json.allow_only({"concept"});
  return {.kind = Body::IsConcept, .mention = json["concept"].place_in(concepts, "one of the concepts")};
}

}  // namespace endlore::rules
