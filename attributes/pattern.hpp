#pragma once

#include <string>
#include <string_view>
#include <vector>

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
  struct Requirement {
    Attribute attribute;
    Interval values;
    bool is_denied = false;
  };

  PositionFilter on_pawns() const;
  static Requirement parse(const Vocabulary& vocabulary, std::string_view test);

  std::vector<Requirement> requirements_;
};

/// The attributes that some tests ask about.
std::vector<std::string> names_in_tests(std::string_view text);

}  // namespace endlore
