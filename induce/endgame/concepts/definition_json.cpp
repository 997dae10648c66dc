// The format is described in docs/reference/formats.md.

#include "induce/endgame/concepts/definition_json.hpp"

#include "attributes/derived/formula_notation.hpp"
#include "attributes/stored_text.hpp"
#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

using Json = nlohmann::ordered_json;
using rules::JsonPlace;

constexpr std::size_t most_lines = 100'000;
constexpr std::size_t most_clauses = 100;
constexpr int most_values = 100;
constexpr int deepest_lookahead = 6;

std::vector<std::string> texts_in(const JsonPlace& owner, const std::string& key, std::size_t most) {
  std::vector<std::string> texts;
  if (const std::optional<JsonPlace> list = owner.find(key)) {
    for (const JsonPlace& item : list->items(most)) texts.push_back(item.text());
  }
  return texts;
}

void read_values(const JsonPlace& json, CustomAttribute& attribute) {
  if (attribute.type == AttributeType::Integer) {
    const int low = json["low"].integer(-1000, 1000);
    attribute.values = {low, json["high"].integer(low + 1, low + most_values - 1)};
    attribute.unit = json.text_or("unit", "");
    attribute.sentences = {json["sentence"].text()};
    if (std::ranges::count(attribute.sentences.front(), '#') != 1)
      json["sentence"].refuse("must have one #, where the number goes");
    return;
  }
  if (attribute.type == AttributeType::YesNo) {
    const std::string yes = json["sentences"]["yes"].text();
    attribute.sentences = {json["sentences"].text_or("no", denial_of(yes)), yes};
    return;
  }
  attribute.value_names = texts_in(json, "values", most_values);
  if (attribute.value_names.size() < 2) json.refuse("needs at least two values");
  attribute.values = {0, static_cast<int>(attribute.value_names.size()) - 1};
  for (const std::string& name : attribute.value_names) {
    require_plain_name(name);
    if (std::ranges::count(attribute.value_names, name) > 1) json["values"].refuse("repeats " + name);
    attribute.sentences.push_back(json["sentences"][name].text());
  }
}

Definition read_definition(const JsonPlace& json) {
  json.allow_only({"name", "type", "question", "values", "sentences", "low", "high", "unit", "sentence",
                   "lookahead", "men", "prolog", "any", "examples", "formula"});
  Definition definition{.attribute = {.name = json["name"].text()},
                        .clauses = texts_in(json, "any", most_clauses),
                        .examples = texts_in(json, "examples", most_clauses),
                        .prolog = texts_in(json, "prolog", most_lines)};
  CustomAttribute& attribute = definition.attribute;
  attribute.type = static_cast<AttributeType>(
      json["type"].place_in({"yes/no", "named", "integer"}, "yes/no, named or integer"));
  read_values(json, attribute);
  const std::optional<JsonPlace> formula = json.find("formula");
  if (answer(!definition.clauses.empty()) + answer(!definition.prolog.empty()) +
          answer(formula.has_value()) !=
      1)
    json.refuse(R"(needs either "any" or "prolog", or else a "formula")");
  if (formula) {
    definition.men = Material::parse(json["men"].text());
    definition.formula = notation_of(naming("the formula of " + cited(attribute.name), [&] {
      return parse_formula(as_typed(formula->text()), definition.men);
    }));
  }
  if (definition.prolog.empty()) {
    if (attribute.type != AttributeType::YesNo)
      json["type"].refuse("must be yes/no for a taught concept or a pattern");
    return definition;
  }
  definition.men = Material::parse(json.text_or("men", "KK"));
  attribute.question = json["question"].text();
  if (const auto plies = json.find("lookahead")) attribute.lookahead = plies->integer(0, deepest_lookahead);
  return definition;
}

Json json_of(const Definition& definition) {
  const CustomAttribute& attribute = definition.attribute;
  Json json{{"name", attribute.name},
            {"type", std::array{"yes/no", "named", "integer"}[static_cast<int>(attribute.type)]}};
  if (attribute.type == AttributeType::Integer) {
    json.update({{"low", attribute.values.low},
                 {"high", attribute.values.high},
                 {"unit", attribute.unit},
                 {"sentence", attribute.sentences.front()}});
  } else if (attribute.type == AttributeType::YesNo) {
    json["sentences"] = {{"yes", attribute.sentences[1]}, {"no", attribute.sentences[0]}};
  } else {
    json["values"] = attribute.value_names;
    for (std::size_t value = 0; value < attribute.value_names.size(); ++value)
      json["sentences"][attribute.value_names[value]] = attribute.sentences[value];
  }
  if (!definition.formula.empty()) {
    json.update({{"men", definition.men.name()}, {"formula", definition.formula}});
  } else if (definition.prolog.empty()) {
    json.update({{"any", definition.clauses}, {"examples", definition.examples}});
  } else {
    json.update({{"question", attribute.question},
                 {"lookahead", attribute.lookahead},
                 {"men", definition.men.name()},
                 {"prolog", definition.prolog}});
  }
  return json;
}

}  // namespace

Definitions read_definitions(const JsonPlace& owner, const CodeRunner& runner, Definitions earlier) {
  if (const std::optional<JsonPlace> list = owner.find("definitions")) {
    for (const JsonPlace& entry : list->items(most_definitions)) earlier.add(read_definition(entry), runner);
  }
  return earlier;
}

Json json_of(const Definitions& definitions) {
  Json json = Json::array();
  for (const Definition* const one : definitions.all()) json.push_back(json_of(*one));
  return json;
}

}  // namespace endlore
