// The format is described in docs/formats.md.

#include <nlohmann/json.hpp>

#include "induce/rules/book_json.hpp"

namespace endlore::rules {
namespace {

using Json = nlohmann::ordered_json;

Json json_of(const Feature& feature) {
  Json json{{"name", feature.name}, {"type", std::array{"yes/no", "named", "integer"}[feature.type]}};
  if (feature.type == Feature::Named) json["values"] = feature.value_names;
  if (feature.type == Feature::Integer) json.update({{"low", feature.low}, {"high", feature.high}});
  json["question"] = feature.question;
  return json;
}

Json json_of(const Book& book, const Test& test) {
  const Feature& feature = book.features[test.feature];
  Json json{{"attribute", feature.name}};
  if (feature.type == Feature::YesNo) {
    json["is"] = test.low != 0;
  } else if (feature.type == Feature::Named) {
    json[test.is_denied ? "is_not" : "is"] = feature.value_names[test.low];
  } else if (test.low == test.high) {
    json["is"] = test.low;
  } else {
    if (test.low > feature.low) json["at_least"] = test.low;
    if (test.high < feature.high || test.low <= feature.low) json["at_most"] = test.high;
  }
  return json;
}

Json json_of(const Book& book, const Body& body) {
  if (body.kind == Body::IsTest) return json_of(book, body.test);
  if (body.kind == Body::IsConcept) return {{"concept", book.concepts[body.mention].name}};
  Json items = Json::array();
  for (const Body& item : body.items) items.push_back(json_of(book, item));
  return {{name_of_list(body.kind), items}};
}

Json concepts_of(const Book& book) {
  Json cases = Json::array();
  for (const auto& [label, mention] : book.cases) {
    cases.push_back({{"class", book.classes[label].name}, {"concept", book.concepts[mention].name}});
  }
  Json all = Json::array(
      {{{"name", book.name}, {"cases", cases}, {"otherwise", book.classes[book.otherwise].name}}});
  for (const Concept& one : book.concepts) {
    Json json{{"name", one.name}, {"text", one.text}, {"rule", json_of(book, one.body)}};
    if (const auto& shown = one.illustration) {
      json["example"] = {{"position", shown->example}, {"class", book.classes[shown->example_class].name}};
      if (!shown->near_miss.empty()) {
        json["near_miss"] = {{"position", shown->near_miss},
                             {"class", book.classes[shown->near_miss_class].name}};
      }
    }
    all.push_back(json);
  }
  return all;
}

Json json_of(const Book& book, const Verification& found) {
  Json json{{"positions", found.examples()},
            {"errors", found.errors()},
            {"errors_left", found.errors_left},
            {"totals", Json::object()},
            {"mistakes", Json::array()}};
  for (std::size_t label = 0; label < book.classes.size(); ++label)
    json["totals"][book.classes[label].name] = found.totals[label];
  for (const Verification::Mistake& mistake : found.mistakes) {
    json["mistakes"].push_back({{"actual", book.classes[mistake.actual].name},
                                {"predicted", book.classes[mistake.predicted].name},
                                {"positions", mistake.count},
                                {"example", mistake.example}});
  }
  return json;
}

}  // namespace

std::string to_json(const Book& book) {
  Json json{
      {"format", "endlore-book"},    {"version", book_format_version}, {"domain", book.domain},
      {"target", book.target},       {"command", book.command},        {"conditions", book.conditions()},
      {"rules", book.rules()},       {"levels", book.levels()},        {"classes", Json::array()},
      {"attributes", Json::array()}, {"concepts", concepts_of(book)}};
  for (const auto& [name, text] : book.classes) json["classes"].push_back({{"name", name}, {"text", text}});
  for (const Feature& feature : book.features) json["attributes"].push_back(json_of(feature));
  if (book.verification) json["verification"] = json_of(book, *book.verification);
  Json& exceptions = json["exceptions"] = Json::object();
  for (const auto& [example, label] : book.exceptions)
    exceptions[book.classes[label].name].push_back(example);
  return json.dump(1) + "\n";
}

}  // namespace endlore::rules
