// The format is described in docs/guide/structure.md.

#include "induce/rules/book/structure.hpp"

#include "induce/rules/book/json_parts.hpp"
#include "solver/base/text.hpp"

namespace endlore::rules {
namespace {

constexpr std::size_t most_concepts = 200;

void read_glossary(const JsonPlace& json, std::vector<Feature>& features) {
  json.allow_only(names_of(features));
  for (Feature& feature : features) {
    const std::optional<JsonPlace> entry = json.find(feature.name);
    if (!entry) continue;
    feature.sentences.resize(feature.value_names.size());
    if (entry->is_text()) {
      const std::optional<int> yes = feature.type == Feature::Named ? true_value(feature) : std::nullopt;
      (yes ? feature.sentences[*yes] : feature.question) = entry->text();
      continue;
    }
    entry->allow_only(feature.value_names);
    for (std::size_t value = 0; value < feature.value_names.size(); ++value)
      feature.sentences[value] = entry->text_or(feature.value_names[value], "");
  }
}

class StructureReader {
 public:
  StructureReader(const JsonPlace& json, const std::vector<Feature>& features,
                  const std::vector<std::string>& classes)
      : entries_(json.items(most_concepts)),
        names_(names_in(entries_)),
        features_(features),
        classes_(classes) {}

  Structure read() {
    if (entries_.empty()) return {};
    // A first reading finds the order, and a second numbers the mentions by it.
    std::vector<Structure::Part> parts;
    parts.reserve(entries_.size());
    for (const JsonPlace& entry : entries_) parts.push_back(read_part(entry));
    std::vector<Visit> visits(parts.size());
    std::vector<std::size_t> order;
    add_in_order(parts, 0, visits, order);
    for (std::size_t number = 0; number < parts.size(); ++number) {
      if (visits[number] == NotYet) entries_[number].refuse("is used by no concept that the top leads to");
    }
    std::ranges::reverse(order);
    for (std::size_t at = 0; at < order.size(); ++at) names_[at] = parts[order[at]].name;
    Structure structure;
    for (const std::size_t number : order) structure.parts.push_back(read_part(entries_[number]));
    return structure;
  }

 private:
  enum Visit : std::uint8_t { NotYet, Open, Closed };

  void add_in_order(const std::vector<Structure::Part>& parts, std::size_t number, std::vector<Visit>& visits,
                    std::vector<std::size_t>& order) const {
    if (visits[number] == Open) entries_[number].refuse("uses itself, directly or through other concepts");
    if (visits[number] == Closed) return;
    visits[number] = Open;
    std::vector<std::size_t> lower = parts[number].concepts;
    std::ranges::reverse(lower);
    for (const std::size_t next : lower) add_in_order(parts, next, visits, order);
    visits[number] = Closed;
    order.push_back(number);
  }

  Structure::Part read_part(const JsonPlace& json) const {
    json.allow_only({"name", "text", "class", "favours", "uses", "rule", "examples"});
    const std::string name = json["name"].text();
    if (std::ranges::count(features_, name, &Feature::name) > 0)
      json["name"].refuse("is also the name of an attribute");
    Structure::Part part{.name = name, .text = json.text_or("text", "")};
    const std::string a_class = fmt::format("one of the classes, {}", joined(classes_, ", "));
    if (const auto label = json.find("class")) part.label = label->place_in(classes_, a_class);
    if (const auto label = json.find("favours")) part.favours = label->place_in(classes_, a_class);
    if (part.text.empty() && !part.label) part.text = name + " holds";
    if (const auto rule = json.find("rule")) {
      if (json.find("examples")) json.refuse("has both a rule and examples");
      part.rule = read_body(*rule, features_, names_);
      for_each_item(*part.rule, [&](const Body& item) {
        if (item.kind == Body::IsConcept) part.concepts.push_back(item.mention);
      });
      return part;
    }
    std::vector<std::string> known = names_of(features_);
    known.insert(known.end(), names_.begin(), names_.end());
    for (const JsonPlace& use : json["uses"].items(most_names)) {
      const std::size_t place = use.place_in(known, "the name of an attribute or a concept");
      const bool is_feature = place < features_.size();
      (is_feature ? part.features : part.concepts).push_back(is_feature ? place : place - features_.size());
    }
    if (const auto examples = json.find("examples")) {
      for (const JsonPlace& example : examples->items(most_names))
        part.examples.push_back(read_example(example, part));
    }
    return part;
  }

  Structure::Example read_example(const JsonPlace& json, const Structure::Part& part) const {
    json.allow_only({"given", "holds"});
    Structure::Example example{.values = {}, .concepts = {}, .holds = json["holds"].truth()};
    std::vector<std::string> allowed;
    for (const std::size_t number : part.features) {
      const auto given = json["given"].find(allowed.emplace_back(features_[number].name));
      if (!given) continue;
      const int value = read_value(*given, features_[number]);
      example.values.push_back({.feature = number, .low = value, .high = value});
    }
    for (const std::size_t number : part.concepts) {
      if (const auto given = json["given"].find(allowed.emplace_back(names_[number])))
        example.concepts.emplace_back(number, given->truth());
    }
    json["given"].allow_only(allowed);
    return example;
  }

  std::vector<JsonPlace> entries_;
  std::vector<std::string> names_;
  const std::vector<Feature>& features_;
  const std::vector<std::string>& classes_;
};

}  // namespace

Structure parse_structure(std::string_view text, std::vector<Feature>& features,
                          const std::vector<std::string>& classes) {
  const nlohmann::json parsed = parse_json(text);
  const JsonPlace json(parsed, "");
  json.allow_only({"concepts", "glossary"});
  if (const auto glossary = json.find("glossary")) read_glossary(*glossary, features);
  const std::optional<JsonPlace> concepts = json.find("concepts");
  return concepts ? StructureReader(*concepts, features, classes).read() : Structure();
}

std::map<std::string, std::set<double>> cuts_named_in(std::string_view text) {
  return cuts_in(parse_json(text));
}

std::string structure_of(const Book& book) {
  using Json = nlohmann::ordered_json;
  std::vector<Json> concepts;
  if (!book.top_is_rule()) {
    concepts.push_back({{"name", book.name}, {"uses", Json::array()}});
    for (const Book::Case& one : book.cases)
      concepts.back()["uses"].push_back(book.concepts[one.mention].name);
    if (!book.tree.empty()) concepts.back()["uses"] = names_of(book.features);
  }
  for (std::size_t number = 0; number < book.concepts.size(); ++number) {
    const Concept& one = book.concepts[number];
    Json entry{{"name", one.name}, {"text", one.heading()}};
    const auto giver = std::ranges::find(book.cases, number, &Book::Case::mention);
    if (giver != book.cases.end()) entry["class"] = book.classes[giver->label].name;
    std::vector<std::string> uses;
    for_each_item(one.body, [&](const Body& item) {
      if (item.kind != Body::IsTest && item.kind != Body::IsConcept) return;
      const std::string& name = item.kind == Body::IsTest ? book.features[item.test.feature].name
                                                          : book.concepts[item.mention].name;
      if (std::ranges::count(uses, name) == 0) uses.push_back(name);
    });
    entry["uses"] = uses;
    concepts.insert(one.name == book.name ? concepts.begin() : concepts.end(), entry);
  }
  std::vector<std::string> lines;
  lines.reserve(concepts.size());
  for (const Json& entry : concepts) lines.push_back("  " + entry.dump());
  Json glossary = Json::object();
  for (const Feature& feature : book.features) {
    if (book.is_about_data() && !feature.question.empty()) glossary[feature.name] = feature.question;
    for (std::size_t value = 0; value < feature.sentences.size(); ++value) {
      if (!feature.sentences[value].empty())
        glossary[feature.name][feature.value_names[value]] = feature.sentences[value];
    }
  }
  return fmt::format("{{\"concepts\": [\n{}\n]{}}}\n", joined(lines, ",\n"),
                     glossary.empty() ? "" : ",\n\"glossary\": " + glossary.dump());
}

}  // namespace endlore::rules
