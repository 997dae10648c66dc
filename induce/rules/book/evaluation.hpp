#pragma once

#include <algorithm>
#include <limits>
#include <vector>

#include "induce/rules/book/book.hpp"

namespace endlore::rules {

/// Applies a book's rules to an example. `measure(feature)` is asked only for the values that matter, and
/// once for each. `Source` is a `Book` or, where no class is asked for, just `Rules`.
template <typename Source, typename Measure>
class Evaluation {
 public:
  /// The book must outlive this.
  Evaluation(const Source& book, Measure measure) : book_(book), measure_(std::move(measure)) { reset(); }

  /// Forgets all answers, for use on the next example.
  void reset() { known_.assign(book_.features.size() + book_.concepts.size(), unknown); }

  /// The class that the example would get if a concept had this value. The features are not measured again.
  std::size_t label_if(std::size_t number, bool is_true) {
    const auto forget_concepts = [&] {
      std::fill(known_.begin() + std::ssize(book_.features), known_.end(), unknown);
    };
    forget_concepts();
    known_[book_.features.size() + number] = is_true ? 1 : 0;
    const std::size_t found = label();
    forget_concepts();
    return found;
  }

  int value(std::size_t feature) {
    if (known_[feature] == unknown) known_[feature] = measure_(feature);
    return known_[feature];
  }

  bool concept_holds(std::size_t number) {
    const std::size_t slot = book_.features.size() + number;
    if (known_[slot] == unknown) known_[slot] = holds(book_.concepts[number].body) ? 1 : 0;
    return known_[slot] != 0;
  }

  bool holds(const Body& body) {
    if (body.kind == Body::IsTest) {
      const Feature& feature = book_.features[body.test.feature];
      const int found = value(body.test.feature);
      return body.test.holds_for(found == feature.unknown() ? feature.usual : found);
    }
    if (body.kind == Body::IsConcept) return concept_holds(body.mention);
    const bool settling = body.kind != Body::All;
    const bool is_settled =
        std::ranges::any_of(body.items, [&](const Body& item) { return holds(item) == settling; });
    return is_settled == (body.kind == Body::Any);
  }

  /// The class by the rules alone.
  std::size_t label() {
    if (!book_.tree.empty())
      return leaf_for(book_.tree, book_.features, [this](std::size_t feature) { return value(feature); })
          .label;
    for (const Book::Case& one : book_.cases) {
      if (concept_holds(one.mention)) return one.label;
    }
    return book_.otherwise;
  }

 private:
  static constexpr int unknown = std::numeric_limits<int>::min();

  const Source& book_;
  Measure measure_;
  /// The features, and then the concepts.
  std::vector<int> known_;
};

}  // namespace endlore::rules
