// The format is described in docs/reference/formats.md.

#include "induce/rules/book/json_parts.hpp"

namespace endlore::rules {
namespace {

using Json = nlohmann::ordered_json;

/// For a number, one that has this value.
Json json_of_value(const Feature& feature, int value) {
  if (feature.type == Feature::Named) return feature.value_names[value];
  if (feature.type == Feature::YesNo) return value != 0;
  if (feature.type == Feature::Integer) return value;
  return feature.number_with(value);
}

Json json_of(const Book& book, const Feature& feature) {
  Json json{{"name", feature.name},
            {"type", std::array{"yes/no", "named", "integer", "number"}[feature.type]}};
  if (feature.type == Feature::Named) json["values"] = feature.value_names;
  if (feature.type == Feature::Integer) json.update({{"low", feature.low}, {"high", feature.high}});
  if (!feature.question.empty()) json["question"] = feature.question;
  for (std::size_t value = 0; value < feature.sentences.size(); ++value) {
    if (!feature.sentences[value].empty())
      json["sentences"][feature.value_names[value]] = feature.sentences[value];
  }
  if (book.is_about_data() && book.tree.empty()) json["if_unknown"] = json_of_value(feature, feature.usual);
  return json;
}

Json json_of(const Book& book, const TreeNode& node) {
  Json json{{"class", book.classes[node.label].name}, {"examples", node.examples}, {"errors", node.errors}};
  if (node.is_leaf()) return json;
  const Feature& feature = book.features[node.test.feature];
  json["attribute"] = feature.name;
  if (feature.is_ordered()) json["at_most"] = json_of_value(feature, node.test.high);
  for (const TreeNode::Branch& branch : node.branches) {
    Json& entry = json["branches"].emplace_back(Json{{"to", branch.node}});
    for (const int value : branch.values) entry["values"].push_back(json_of_value(feature, value));
  }
  json["if_unknown"] = node.fallback;
  return json;
}

Json json_of(const Rules& book, const Test& test) {
  const Feature& feature = book.features[test.feature];
  Json json{{"attribute", feature.name}};
  if (feature.type == Feature::YesNo) {
    json["is"] = test.low != 0;
  } else if (feature.type == Feature::Named) {
    json[test.is_denied ? "is_not" : "is"] = feature.value_names[test.low];
  } else if (feature.type == Feature::Number) {
    if (test.low > 0) json["above"] = feature.cuts[test.low - 1];
    if (test.high < feature.high) json["at_most"] = feature.cuts[test.high];
  } else if (test.low == test.high) {
    json["is"] = test.low;
  } else {
    if (test.low > feature.low) json["at_least"] = test.low;
    if (test.high < feature.high || test.low <= feature.low) json["at_most"] = test.high;
  }
  return json;
}

Json concepts_of(const Book& book) {
  if (!book.tree.empty()) {
    Json top{{"name", book.name}};
    for (const TreeNode& node : book.tree) top["tree"].push_back(json_of(book, node));
    return Json::array({top});
  }
  Json cases = Json::array();
  for (const auto& [label, mention] : book.cases) {
    cases.push_back({{"class", book.classes[label].name}, {"concept", book.concepts[mention].name}});
  }
  Json all = Json::array(
      {{{"name", book.name}, {"cases", cases}, {"otherwise", book.classes[book.otherwise].name}}});
  for (const Concept& one : book.concepts) {
    Json json{{"name", one.name}, {"text", one.heading()}, {"rule", rules::json_of(book, one.body)}};
    if (const auto& shown = one.illustration) {
      json["example"] = {{"position", shown->example}, {"class", book.classes[shown->example_class].name}};
      if (!shown->near_miss.empty()) {
        json["near_miss"] = {{"position", shown->near_miss},
                             {"class", book.classes[shown->near_miss_class].name}};
      }
    }
    if (one.name != book.name) {
      all.push_back(json);
      continue;
    }
    json.update({{"class", book.classes[book.cases.front().label].name},
                 {"otherwise", book.classes[book.otherwise].name}});
    all.front() = json;
  }
  return all;
}

Json json_of(const Book& book, const Verification& found) {
  Json json{{book.unit(), found.examples()},
            {"errors", found.errors()},
            {"errors_left", found.errors_left},
            {"totals", Json::object()},
            {"mistakes", Json::array()}};
  for (std::size_t label = 0; label < book.classes.size(); ++label)
    json["totals"][book.classes[label].name] = found.totals[label];
  if (found.sample) json["sample"] = *found.sample;
  if (found.critical)
    json["critical"] = {{book.unit(), found.critical->examples}, {"errors", found.critical->errors}};
  for (const Verification::Mistake& mistake : found.mistakes) {
    json["mistakes"].push_back({{"actual", book.classes[mistake.actual].name},
                                {"predicted", book.classes[mistake.predicted].name},
                                {book.unit(), mistake.count},
                                {"example", mistake.example}});
  }
  return json;
}

}  // namespace

Json json_of(const Rules& book, const Body& body) {
  if (body.kind == Body::IsTest) return json_of(book, body.test);
  if (body.kind == Body::IsConcept) return {{"concept", book.concepts[body.mention].name}};
  Json items = Json::array();
  for (const Body& item : body.items) items.push_back(json_of(book, item));
  return {{name_of_list(body.kind), items}};
}

std::string to_json(const Book& book) {
  Json json{{"format", "endlore-book"},    {"version", first_book_format}, {"domain", book.domain},
            {"target", book.target},       {"command", book.command},      {"conditions", book.conditions()},
            {"rules", book.rules()},       {"levels", book.levels()},      {"classes", Json::array()},
            {"attributes", Json::array()}, {"concepts", concepts_of(book)}};
  for (const auto& [name, text] : book.classes) json["classes"].push_back({{"name", name}, {"text", text}});
  for (const Feature& feature : book.features) json["attributes"].push_back(json_of(book, feature));
  if (!book.where.empty()) json["where"] = book.where;
  if (book.verification) json["verification"] = json_of(book, *book.verification);
  Json& exceptions = json["exceptions"] = Json::object();
  for (const auto& [example, label] : book.exceptions)
    exceptions[book.classes[label].name].push_back(example);
  return json.dump(1) + "\n";
}

}  // namespace endlore::rules
