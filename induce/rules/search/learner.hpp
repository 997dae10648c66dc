#pragma once

#include <functional>
#include <optional>

#include "induce/rules/book/structure.hpp"
#include "induce/rules/search/naming.hpp"

namespace endlore::rules {

/// What makes a book short where it need not be exact.
struct Thrift {
  /// A condition is kept only if it saves more errors than this.
  double errors_for_a_condition = 1;
  /// In conditions: a list of alternatives within a rule is harder to read than its tests alone.
  double price_of_a_list = 1;
};

struct LearningRequest {
  /// The name of the top concept, unless the structure has one.
  std::string name;
  std::vector<Class> classes;
  /// The class that gets no rules, unless the structure says otherwise. By default the commonest.
  std::optional<std::size_t> otherwise = std::nullopt;
  Structure structure{};
  int most_conditions = 100;
  /// With it, each class gets a flat list of rules, and there may be no structure. Without it, the book is a
  /// hierarchy with as few errors as the search can reach.
  std::optional<Thrift> thrift = std::nullopt;
  /// Features that the user has added. Unless there is a structure, the rules are first learned without them,
  /// and those stand unless rules with them cost less, in errors and conditions together.
  std::vector<std::size_t> newcomers{};
  /// How long to search, in units of a few seconds' work.
  int effort = 1;
  Titles titles = [](const Test&, std::size_t) { return std::nullopt; };
  std::function<void(double)> progress = [](double) {};
};

/// Induces rules, within the concepts of a structure as Shapiro did, or else inventing them. It is seeded and
/// bounded by steps, so the same request gives the same book. No value may be unknown. Throws BookError if
/// the structure does not fit the classes, or its examples contradict each other.
Book learn_rules(const Dataset& data, const LearningRequest& request);

}  // namespace endlore::rules
