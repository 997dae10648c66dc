// The format is described in docs/reference/formats.md.

#include <limits>
#include <span>
#include <utility>

#include "induce/rules/book/json_parts.hpp"

namespace endlore::rules {
namespace {

constexpr int most_levels = 32;
constexpr std::size_t most_exceptions = 2'000'000;
constexpr int largest_value = std::numeric_limits<std::int16_t>::max();
constexpr std::uint64_t largest_count = std::uint64_t{1} << 52;

std::uint64_t count_in(const JsonPlace& json) { return json.integer(std::uint64_t{0}, largest_count); }

Feature read_feature(const JsonPlace& json, std::map<std::string, std::set<double>>& cuts) {
  Feature feature{.name = json["name"].any_text(), .question = json.text_or("question", "")};
  feature.type = static_cast<Feature::Type>(
      json["type"].place_in({"yes/no", "named", "integer", "number"}, "yes/no, named, integer or number"));
  if (feature.type == Feature::Named) {
    for (const JsonPlace& value : json["values"].items(most_names))
      feature.value_names.push_back(value.any_text());
    feature.high = static_cast<int>(feature.value_names.size()) - 1;
    if (const auto sentences = json.find("sentences")) {
      for (const std::string& value : feature.value_names)
        feature.sentences.push_back(sentences->text_or(value, ""));
    }
  } else if (feature.type == Feature::Integer) {
    feature.low = json["low"].integer(-largest_value, largest_value);
    feature.high = json["high"].integer(feature.low, largest_value);
  } else if (feature.type == Feature::Number) {
    feature.cuts.assign(cuts[feature.name].begin(), cuts[feature.name].end());
    feature.high = static_cast<int>(feature.cuts.size());
  }
  if (const auto usual = json.find("if_unknown")) feature.usual = read_value(*usual, feature);
  return feature;
}

class Reader {
 public:
  Book read(const nlohmann::json& whole) {
    const JsonPlace json(whole, "");
    require_book_format(json);
    book_.domain = json["domain"].any_text();
    book_.where = json.text_or("where", "");
    book_.target = json["target"].text();
    book_.command = json.text_or("command", "");
    const std::vector<JsonPlace> classes = json["classes"].items(most_names);
    class_names_ = names_in(classes);
    for (const JsonPlace& one : classes)
      book_.classes.push_back({one["name"].any_text(), one.text_or("text", shown(one["name"].any_text()))});
    const std::vector<JsonPlace> features = json["attributes"].items(most_names);
    feature_names_ = names_in(features);
    auto cuts = cuts_in(whole);
    for (const JsonPlace& one : features) book_.features.push_back(read_feature(one, cuts));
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
    const JsonPlace& top = entries.front();
    book_.name = top["name"].text();
    if (const auto tree = top.find("tree")) {
      if (entries.size() > 1) json.refuse("can have no other concept beside a tree");
      return read_tree(*tree);
    }
    const std::size_t first_rule = top.find("rule") ? 0 : 1;
    if (first_rule == 0) {
      book_.cases.push_back({.label = label(top["class"]), .mention = 0});
    } else {
      concept_names_.erase(concept_names_.begin());
      for (const JsonPlace& one : top["cases"].items(most_names))
        book_.cases.push_back({label(one["class"]), mention(one["concept"])});
    }
    book_.otherwise = label(top["otherwise"]);
    for (const JsonPlace& entry : std::span(entries).subspan(first_rule)) {
      const std::string heading = entry.text_or("text", entry["name"].text() + " holds");
      const bool is_another_way = heading.starts_with(Concept::another_way);
      book_.concepts.push_back({.name = entry["name"].text(),
                                .text = heading.substr(is_another_way ? Concept::another_way.size() : 0),
                                .body = read_body(entry["rule"], book_.features, concept_names_),
                                .illustration = read_illustration(entry),
                                .is_another_way = is_another_way});
    }
    std::vector<int> heights(book_.concepts.size());
    for (std::size_t number = 0; number < heights.size(); ++number) {
      if (height_of(number, 2, heights) >= most_levels) {
        entries[number + first_rule].refuse(fmt::format(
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

  void read_tree(const JsonPlace& json) {
    const std::vector<JsonPlace> nodes = json.items(most_exceptions);
    if (nodes.empty()) json.refuse("needs a root");
    // 0 until a branch leads to the node.
    std::vector<int> depths(nodes.size());
    depths.front() = 1;
    for (std::size_t number = 0; number < nodes.size(); ++number) {
      const JsonPlace& entry = nodes[number];
      if (depths[number] == 0) entry.refuse("is at the end of no branch");
      if (depths[number] > deepest_tree + 1)
        entry.refuse(fmt::format("lies more than {} deep", deepest_tree));
      TreeNode& node = book_.tree.emplace_back(TreeNode{.label = label(entry["class"]),
                                                        .examples = count_in(entry["examples"]),
                                                        .errors = count_in(entry["errors"])});
      if (!entry.find("attribute")) continue;
      node.test.feature = entry["attribute"].place_in(feature_names_, "in the list of attributes");
      const Feature& feature = book_.features[node.test.feature];
      if (feature.is_ordered()) {
        node.test.low = feature.low;
        node.test.high = read_value(entry["at_most"], feature);
      }
      for (const JsonPlace& branch : entry["branches"].items(most_names)) {
        const std::size_t to = branch["to"].integer(number + 1, nodes.size() - 1);
        if (std::exchange(depths[to], depths[number] + 1) != 0)
          branch.refuse("leads where another branch does");
        node.branches.push_back(
            {.values = feature.is_ordered() ? std::vector<int>() : read_values(branch["values"], feature),
             .node = to});
      }
      if (node.branches.size() < 2 || (feature.is_ordered() && node.branches.size() > 2))
        entry.refuse("needs two branches, or for named values two or more");
      node.fallback = entry["if_unknown"].integer(std::size_t{0}, node.branches.size() - 1);
    }
  }

  static std::vector<int> read_values(const JsonPlace& json, const Feature& feature) {
    std::vector<int> values;
    for (const JsonPlace& value : json.items(most_names)) values.push_back(read_value(value, feature));
    std::ranges::sort(values);
    return values;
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
    Verification found;
    for (const std::string& name : class_names_) found.totals.push_back(count_in(json["totals"][name]));
    for (const JsonPlace& one : json["mistakes"].items(most_exceptions)) {
      found.mistakes.push_back({label(one["actual"]), label(one["predicted"]), count_in(one[book_.unit()]),
                                one["example"].text()});
    }
    found.errors_left = count_in(json["errors_left"]);
    if (const std::optional<JsonPlace> critical = json.find("critical")) {
      found.critical = {count_in((*critical)[book_.unit()]), count_in((*critical)["errors"])};
      if (found.critical->errors > found.critical->examples)
        critical->refuse("has more errors than positions");
    }
    if (const std::optional<JsonPlace> sample = json.find("sample")) {
      if (count_in(*sample) < least_sample || count_in(*sample) > most_sample)
        sample->refuse(fmt::format("must be from {} to {}", least_sample, most_sample));
      found.sample = static_cast<int>(count_in(*sample));
    }
    if (count_in(json["errors"]) != found.errors()) json["errors"].refuse("is not the sum of the mistakes");
    std::vector<std::uint64_t> left = found.totals;
    for (const Verification::Mistake& mistake : found.mistakes) {
      if (mistake.count > left[mistake.actual]) json["mistakes"].refuse("count more than the totals");
      left[mistake.actual] -= mistake.count;
    }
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

void require_book_format(const JsonPlace& json) {
  require_format(json, "endlore-book", book_format_version, "a rule book");
}

Book read_book(const nlohmann::json& json) { return Reader().read(json); }

Book parse_book(std::string_view text) { return read_book(parse_json(text)); }

}  // namespace endlore::rules
