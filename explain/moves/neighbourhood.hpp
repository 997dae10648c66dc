#pragma once

#include <optional>
#include <span>
#include <vector>

#include "attributes/attribute_test.hpp"
#include "attributes/vocabulary.hpp"
#include "solver/probe/oracle.hpp"

namespace endlore {

struct Distinction {
  AttributeTest test;
  /// With the result, among the neighbours.
  double correlation = 0;
};

/// Those with one man a step away. A bishop keeps his colour.
std::vector<Position> like_positions(const Position& position);

/// A seeded sample of positions much like one, with their results. It shows which attributes matter there,
/// and not only by accident.
class Neighbourhood {
 public:
  /// The vocabulary must outlive this, and be that of the position.
  Neighbourhood(const Position& centre, const Vocabulary& vocabulary, Oracle& oracle);

  /// The test that holds in all of `good` and none of `bad`, and that here goes best with the side to move
  /// doing worse than `bar`, or else no worse. Nothing if none goes well with it.
  std::optional<Distinction> telling_apart(std::span<const Position> good, std::span<const Position> bad,
                                           Result bar, bool worse_is_good) const;

 private:
  const Vocabulary& vocabulary_;
  std::vector<Result> results_;
  /// By attribute, and then by position.
  std::vector<std::vector<int>> values_;
};

}  // namespace endlore
