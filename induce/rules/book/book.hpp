#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "induce/rules/book/feature.hpp"
#include "induce/rules/book/tree.hpp"

namespace endlore::rules {

/// How deep lists may nest within one concept.
inline constexpr int deepest_list = 3;

/// A test, the mention of a concept, or a list of such.
struct Body {
  enum Kind : std::uint8_t { IsTest, IsConcept, All, Any, None };

  Kind kind = IsTest;
  Test test{};
  /// The number of the concept that is mentioned.
  std::size_t mention = 0;
  std::vector<Body> items{};
};

constexpr std::string_view name_of_list(Body::Kind kind) {
  return std::array{"all", "any", "none"}[kind - Body::All];
}

/// An example that a concept decides, and one much like it that the concept rejects. Both are in the domain's
/// notation.
struct Illustration {
  std::string example;
  std::size_t example_class = 0;
  /// Empty if none was found.
  std::string near_miss{};
  std::size_t near_miss_class = 0;
};

struct Concept {
  std::string name;
  /// A sentence that the body defines.
  std::string text;
  Body body;
  std::optional<Illustration> illustration{};
  /// An earlier concept has the same sentence.
  bool is_another_way = false;

  /// As a list of rules, and the book's file, have it.
  std::string heading() const { return std::string(is_another_way ? another_way : "") + text; }
  static constexpr std::string_view another_way = "in another way, ";
};

/// Named concepts, and the features that their tests refer to by number.
struct Rules {
  std::vector<Feature> features;
  /// None mentions itself, however indirectly.
  std::vector<Concept> concepts;
};

struct Class {
  std::string name;
  /// A sentence that says so.
  std::string text;
};

inline constexpr int least_sample = 1'000;
inline constexpr int most_sample = 10'000'000;

/// What checking a book on its whole domain found.
struct Verification {
  /// The examples of one class that the rules put in another.
  struct Mistake {
    std::size_t actual = 0;
    std::size_t predicted = 0;
    std::uint64_t count = 0;
    std::string example;

    bool operator==(const Mistake&) const = default;
  };

  /// Of those examples that are hardest to tell.
  struct Critical {
    std::uint64_t examples = 0;
    std::uint64_t errors = 0;

    bool operator==(const Critical&) const = default;
  };

  /// By class.
  std::vector<std::uint64_t> totals;
  /// Commonest first.
  std::vector<Mistake> mistakes;
  /// The examples that are wrong even with the exceptions.
  std::uint64_t errors_left = 0;
  std::optional<Critical> critical{};
  /// If only a sample was checked, the size that was asked for.
  std::optional<int> sample{};

  std::uint64_t examples() const;
  /// Those of the rules alone.
  std::uint64_t errors() const;
};

/// Named concepts, and at the top an ordered list of cases: the first concept that holds gives the class.
/// Or else a decision tree, and no concepts.
struct Book : Rules {
  struct Case {
    std::size_t label = 0;
    /// The number of a concept.
    std::size_t mention = 0;
  };

  /// An ending, or the class column of a data file.
  std::string domain;
  /// What the classes are about, such as `result` or `data`.
  std::string target;
  /// Tests that narrow the domain, as the user typed them.
  std::string where;
  std::vector<Class> classes;
  /// The name of the top concept.
  std::string name;
  std::vector<Case> cases;
  std::size_t otherwise = 0;
  Tree tree;
  /// Examples whose class is listed, whatever the rules say.
  std::map<std::string, std::size_t> exceptions;
  std::optional<Verification> verification;
  /// How to make it again.
  std::string command;

  std::vector<std::string> class_names() const;
  bool is_about_data() const { return target == "data"; }
  /// What its examples are called in JSON.
  std::string unit() const { return is_about_data() ? "examples" : "positions"; }
  /// Whether the top concept is one rule for one class, and so is also among `concepts`.
  bool top_is_rule() const { return cases.size() == 1 && concepts[cases.front().mention].name == name; }
  /// Every test, every mention of a concept, and what lies within the features. A tree has one for each inner
  /// node.
  int conditions() const;
  int tests() const;
  /// The concepts, with the top one.
  int rules() const { return static_cast<int>(concepts.size()) + (top_is_rule() ? 0 : 1); }
  /// For each concept, the length of the longest chain of mentions from the top, which is at level 1.
  std::vector<int> concept_levels() const;
  int levels() const;
};

/// In a list of `All`, a bound on a number joins an earlier one on the same, unless they leave it no value.
void add_item(const std::vector<Feature>& features, Body& list, Body item);

/// Drops the features, and the cuts of numbers, that nothing tests.
void drop_unused_features(Book& book);
/// The same for any tests, which get the new numbers of their features.
void drop_unused_features(std::vector<Feature>& features, const std::vector<Test*>& tests);
void add_tests_of(Body& body, std::vector<Test*>& tests);

/// The tests that must hold for it to, as far as they stand at its top.
std::vector<Test> plain_tests_of(const Body& body);

/// Those that lie within the features themselves.
int conditions_in(const std::vector<Feature>& features);
/// Its tests, and its mentions of concepts.
int conditions_in(const Body& body);

/// The number of the feature with this name, which is added if the book lacks it.
std::size_t include_feature(Rules& rules, const Feature& feature);

/// Calls `visit` for a body, and for every item within it.
template <typename BodyOrConstBody, typename Visit>
void for_each_item(BodyOrConstBody& body, Visit&& visit) {
  visit(body);
  for (auto& item : body.items) for_each_item(item, visit);
}

}  // namespace endlore::rules
