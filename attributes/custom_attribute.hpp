#pragma once

#include <functional>
#include <string>
#include <vector>

#include "attributes/wording.hpp"
#include "solver/chess/position.hpp"

namespace endlore {

/// An attribute of no family, such as one that a user defines. Its texts have no placeholders but `#`.
struct CustomAttribute {
  std::string name;
  std::string question{};
  AttributeType type = AttributeType::YesNo;
  Interval values{.low = 0, .high = 1};
  /// For a named type.
  std::vector<std::string> value_names{};
  /// One for each value; or for an integer just one, in which `#` is a number of `unit`s.
  std::vector<std::string> sentences{};
  std::string unit{};
  int lookahead = 0;
  /// Safe from several threads. Values beyond the range count as the nearest in it.
  std::function<int(const Position&)> measure{};
  /// The men that it is about.
  std::vector<Piece> men{};
  /// Those of a derived pattern. A book that uses it is so much larger.
  int inequalities = 0;
  /// Only for a pattern that ships: the name of the same one for the other side.
  std::string name_if_swapped{};
};

}  // namespace endlore
