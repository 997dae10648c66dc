// The format is described in docs/formats.md.

#include <limits>
#include <span>

#include "induce/rules/json_place.hpp"

namespace endlore::rules {
namespace {

constexpr int deepest_json = 32;
constexpr int deepest_list = 3;
constexpr int most_levels = 32;
constexpr std::size_t most_names = 10'000;
constexpr std::size_t most_exceptions = 2'000'000;
constexpr int largest_value = std::numeric_limits<std::int16_t>::max();
constexpr std::uint64_t largest_count = std::uint64_t{1} << 52;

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

std::vector<std::string> names_in(const std::vector<JsonPlace>& entries) {
  std::vector<std::string> names;
  for (const JsonPlace& entry : entries) {
    const std::string name = entry["name"].text();
    if (std::ranges::count(names, name) > 0) entry.refuse(fmt::format("repeats the name \"{}\"", name));
    names.push_back(name);
  }
  return names;
}

Feature read_feature(const JsonPlace& json) {
  Feature feature{.name = json["name"].text(), .question = json.text_or("question", "")};
  feature.type = static_cast<Feature::Type>(
      json["type"].place_in({"yes/no", "named", "integer"}, "yes/no, named or integer"));
  if (feature.type == Feature::Named) {
    for (const JsonPlace& value : json["values"].items(most_names))
      feature.value_names.push_back(value.text());
    feature.high = static_cast<int>(feature.value_names.size()) - 1;
  } else if (feature.type == Feature::Integer) {
    feature.low = json["low"].integer(-largest_value, largest_value);
    feature.high = json["high"].integer(feature.low, largest_value);
  }
  return feature;
}

class Reader {
 public:
  Book read(const JsonPlace& json) {
    if (json.text_or("format", "") != "endlore-book")
      json.refuse(R"(is not a rule book: it lacks "format": "endlore-book")");
    if (const int version = json["version"].integer(1, 1'000'000'000); version > book_format_version) {
      json.refuse(
          fmt::format("has format version {}, and this endlore reads up to version {}. Upgrade endlore",
                      version, book_format_version));
    }
    book_.domain = json["domain"].text();
    book_.target = json["target"].text();
    book_.command = json.text_or("command", "");
    const std::vector<JsonPlace> classes = json["classes"].items(most_names);
    class_names_ = names_in(classes);
    for (const JsonPlace& one : classes)
      book_.classes.push_back({one["name"].text(), one.text_or("text", one["name"].text())});
    const std::vector<JsonPlace> features = json["attributes"].items(most_names);
    feature_names_ = names_in(features);
    for (const JsonPlace& one : features) book_.features.push_back(read_feature(one));
    read_concepts(json["concepts"]);
    if (const auto found = json.find("verification")) book_.verification = read_verification(*found);
    if (const auto found = json.find("exceptions")) read_exceptions(*found);
    return std::move(book_);
  }

 private:
  std::size_t label(const JsonPlace& json) const {
    return json.place_in(class_names_, "one of the book's classes");
  }
  std::size_t mention(const JsonPlace& json) const {
    return json.place_in(concept_names_, "one of the concepts below the top");
  }

  void read_concepts(const JsonPlace& json) {
    const std::vector<JsonPlace> entries = json.items(most_names);
    if (entries.empty()) json.refuse("needs a top concept");
    concept_names_ = names_in(entries);
    book_.name = concept_names_.front();
    concept_names_.erase(concept_names_.begin());
    for (const JsonPlace& one : entries.front()["cases"].items(most_names))
      book_.cases.push_back({label(one["class"]), mention(one["concept"])});
    book_.otherwise = label(entries.front()["otherwise"]);
    for (const JsonPlace& entry : std::span(entries).subspan(1)) {
      book_.concepts.push_back({.name = entry["name"].text(),
                                .text = entry.text_or("text", entry["name"].text() + " holds"),
                                .body = read_body(entry["rule"], 0),
                                .illustration = read_illustration(entry)});
    }
    std::vector<int> heights(book_.concepts.size());
    for (std::size_t number = 0; number < heights.size(); ++number) {
      if (height_of(number, 2, heights) >= most_levels) {
        entries[number + 1].refuse(fmt::format(
            "leads to a concept that is defined by itself, or to more than {} levels", most_levels));
      }
    }
  }

  /// The longest chain of concepts that starts with this one, or at least `most_levels` if it is too long.
  int height_of(std::size_t number, int level, std::vector<int>& heights) const {
    if (level > most_levels) return most_levels;
    if (heights[number] != 0) return heights[number];
    int below = 0;
    for_each_item(book_.concepts[number].body, [&](const Body& item) {
      if (item.kind == Body::IsConcept && below < most_levels)
        below = std::max(below, height_of(item.mention, level + 1, heights));
    });
    return heights[number] = below + 1;
  }

  Body read_body(const JsonPlace& json, int depth) const {
    for (const auto& [key, kind] :
         {std::pair("all", Body::All), std::pair("any", Body::Any), std::pair("none", Body::None)}) {
      if (!json.find(key)) continue;
      json.allow_only({key});
      if (depth == deepest_list)
        json.refuse(fmt::format("nests lists more than {} deep; make it a concept of its own", deepest_list));
      Body list{.kind = kind};
      for (const JsonPlace& item : json[key].items(most_names))
        list.items.push_back(read_body(item, depth + 1));
      return list;
    }
    if (!json.find("concept")) return {.test = read_test(json)};
    json.allow_only({"concept"});
    return {.kind = Body::IsConcept, .mention = mention(json["concept"])};
  }

  Test read_test(const JsonPlace& json) const {
    const std::size_t number = json["attribute"].place_in(feature_names_, "in the book's list of attributes");
    const Feature& feature = book_.features[number];
    Test test{.feature = number, .low = feature.low, .high = feature.high};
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
    switch (feature.type) {
      case Feature::YesNo: test.low = json[key].truth() ? 1 : 0; break;
      case Feature::Named:
        test.low = static_cast<int>(json[key].place_in(feature.value_names, "a value of " + feature.name));
        break;
      case Feature::Integer: test.low = json[key].integer(feature.low, feature.high); break;
    }
    test.high = test.low;
    return test;
  }

  std::optional<Illustration> read_illustration(const JsonPlace& entry) const {
    if (!entry.find("example")) return std::nullopt;
    Illustration shown{.example = entry["example"]["position"].text(),
                       .example_class = label(entry["example"]["class"])};
    if (const auto near_miss = entry.find("near_miss")) {
      shown.near_miss = (*near_miss)["position"].text();
      shown.near_miss_class = label((*near_miss)["class"]);
    }
    return shown;
  }

  Verification read_verification(const JsonPlace& json) const {
    const auto count = [](const JsonPlace& place) { return place.integer(std::uint64_t{0}, largest_count); };
    Verification found;
    for (const std::string& name : class_names_) found.totals.push_back(count(json["totals"][name]));
    for (const JsonPlace& one : json["mistakes"].items(most_names)) {
      found.mistakes.push_back(
          {label(one["actual"]), label(one["predicted"]), count(one["positions"]), one["example"].text()});
    }
    found.errors_left = count(json["errors_left"]);
    return found;
  }

  void read_exceptions(const JsonPlace& json) {
    json.allow_only(class_names_);
    for (std::size_t number = 0; number < class_names_.size(); ++number) {
      if (!json.find(class_names_[number])) continue;
      for (const JsonPlace& example : json[class_names_[number]].items(most_exceptions)) {
        if (book_.exceptions.try_emplace(example.text(), number).first->second != number)
          example.refuse("is listed under two classes");
      }
    }
  }

  Book book_;
  std::vector<std::string> class_names_;
  std::vector<std::string> feature_names_;
  std::vector<std::string> concept_names_;
};

}  // namespace

Book parse_book(std::string_view text) {
  if (text.size() > largest_book_bytes)
    throw BookError(fmt::format("it is larger than {} MiB", largest_book_bytes >> 20));
  require_shallow(text);
  try {
    const nlohmann::json json = nlohmann::json::parse(text);
    return Reader().read(JsonPlace(json, ""));
  } catch (const nlohmann::json::exception& error) {
    const std::string_view cause = error.what();
    throw BookError(fmt::format("it is not JSON in UTF-8: {}", cause.substr(cause.find("] ") + 2, 200)));
  }
}

}  // namespace endlore::rules
