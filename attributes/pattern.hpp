#pragma once

#include <deque>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "attributes/attribute_test.hpp"
#include "attributes/vocabulary.hpp"

namespace endlore {

/// Tests of attributes that must all hold, as a user types them: `wk_edge=0, kings_distance<=3, !br_hangs`.
class Pattern {
 public:
  /// No tests at all match every position. Throws InputError.
  Pattern(const Vocabulary& vocabulary, std::string_view text);

  bool matches(const Position& position) const;
  /// Leaves in a domain only the positions that match.
  Domain narrowed(Domain domain) const;
  /// Leaves out only the slices of a table in which nothing can match, and so costs nothing for each
  /// position.
  Domain sliced(Domain domain) const;
  /// The tests in English, joined by "and".
  std::string describe() const;

 private:
  PositionFilter on_pawns() const;
  static AttributeTest parse(const Vocabulary& vocabulary, std::string_view test);

  /// The tests point into it, and copies share it.
  std::shared_ptr<std::deque<Attribute>> attributes_ = std::make_shared<std::deque<Attribute>>();
  std::vector<AttributeTest> tests_;
};

/// The attributes that some tests ask about.
std::vector<std::string> names_in_tests(std::string_view text);

}  // namespace endlore
