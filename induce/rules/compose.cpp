#include "induce/rules/compose.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace endlore::rules {
namespace {

class Composer {
 public:
  Composer(const TestMatrix& matrix, const Titles& titles, Book& book)
      : matrix_(matrix), titles_(titles), book_(book) {}

  void add_case(const Draft::Case& one) {
    label_ = one.label;
    std::string name = book_.classes[one.label].name;
    std::ranges::transform(name, name.begin(), [](unsigned char letter) { return std::toupper(letter); });
    const std::size_t number = declare({.name = name, .text = book_.classes[one.label].text});
    book_.cases.push_back({.label = one.label, .mention = number});
    std::vector<Body> rules;
    rules.reserve(one.formula.items.size());
    for (const Node& rule : one.formula.items) rules.push_back(body_of(rule));
    Body body = rules.size() == 1 ? with_denials_gathered(rules.front()) : any_of(rules, name);
    book_.concepts[number].body = std::move(body);
  }

 private:
  Body body_of(const Node& node) const {
    if (node.kind == Node::Leaf) return {.test = matrix_.test_of(node.literal)};
    Body list{.kind = node.kind == Node::All ? Body::All : Body::Any};
    for (const Node& item : node.items) {
      Body body = body_of(item);
      add_item(book_.features, list, std::move(body));
    }
    return list.items.size() == 1 ? list.items.front() : list;
  }

  /// "Not this, and not that" reads better as "none of the following".
  Body with_denials_gathered(const Body& rule) const {
    if (rule.kind != Body::All) return rule;
    Body all{.kind = Body::All};
    Body none{.kind = Body::None};
    for (const Body& item : rule.items) {
      if (item.kind == Body::IsTest && book_.features[item.test.feature].type == Feature::YesNo &&
          item.test.high == 0) {
        none.items.push_back({.test = opposite(book_.features[item.test.feature], item.test)});
      } else {
        all.items.push_back(item);
      }
    }
    if (none.items.size() < 2) return rule;
    if (all.items.empty()) return none;
    all.items.push_back(none);
    return all;
  }

  /// The list of the rules, each under its own name, and in named groups if they are too many.
  Body any_of(std::span<const Body> rules, const std::string& name) {
    std::size_t group_size = 1;
    while (group_size * most_items_in_a_list < rules.size()) group_size *= most_items_in_a_list;
    Body list{.kind = Body::Any};
    for (std::size_t start = 0; start < rules.size(); start += group_size) {
      const std::span<const Body> group = rules.subspan(start, std::min(group_size, rules.size() - start));
      if (group.size() == 1 && group.front().kind == Body::IsTest) {
        list.items.push_back(group.front());
        continue;
      }
      const std::string group_name = fmt::format("{}-{:c}", name, static_cast<char>('A' + list.items.size()));
      const std::string group_text =
          start == 0 ? "one of the main rules applies" : "one of the rarer rules applies";
      const std::size_t number =
          declare(group.size() == 1 ? title_for(group.front()) : Title{group_name, group_text});
      Body body = group.size() == 1 ? with_denials_gathered(group.front()) : any_of(group, group_name);
      book_.concepts[number].body = std::move(body);
      list.items.push_back({.kind = Body::IsConcept, .mention = number});
    }
    return list;
  }

  /// Nothing unless the item is a test that has a title, or a list of alternatives that all have one.
  std::optional<Title> title_of_item(const Body& item) const {
    if (item.kind == Body::IsTest) return titles_(item.test, label_);
    std::optional<Title> joined;
    for (const Body& alternative : item.items) {
      const std::optional<Title> title = title_of_item(alternative);
      if (!title) return std::nullopt;
      joined = joined ? Title{joined->name, joined->text + ", or " + title->text} : title;
    }
    return joined;
  }

  Title title_for(const Body& rule) const {
    for (const Body& item : rule.items) {
      if (const std::optional<Title> title = title_of_item(item)) return *title;
    }
    return {.name = "PATTERN", .text = "a special pattern applies"};
  }

  bool is_taken(const std::string& name) const {
    return name == book_.name || std::ranges::count(book_.concepts, name, &Concept::name) > 0;
  }

  std::size_t declare(const Title& title) {
    const bool is_said = std::ranges::count(book_.concepts, title.text, &Concept::text) > 0;
    std::string name = title.name;
    for (int variant = 2; is_taken(name); ++variant) name = fmt::format("{}-{}", title.name, variant);
    book_.concepts.push_back(
        {.name = name, .text = (is_said ? "in another way, " : "") + title.text, .body = {}});
    return book_.concepts.size() - 1;
  }

  const TestMatrix& matrix_;
  const Titles& titles_;
  Book& book_;
  /// The class whose rules are being named.
  std::size_t label_ = 0;
};

}  // namespace

void compose(const TestMatrix& matrix, const Draft& draft, const Titles& titles, Book& book) {
  Composer composer(matrix, titles, book);
  book.otherwise = draft.otherwise;
  for (const Draft::Case& one : draft.cases) {
    if (always_holds(one.formula)) {
      book.otherwise = one.label;
      break;
    }
    if (!one.formula.items.empty()) composer.add_case(one);
  }
  drop_unused_features(book);
}

}  // namespace endlore::rules
