#pragma once

#include "induce/rules/search/network.hpp"

namespace endlore::rules {

inline constexpr std::size_t most_items_in_a_list = 7;

/// What a network should look like.
struct Taste {
  enum Form : std::uint8_t {
    /// Lists within lists, of which a part gets a name where a rule grows long.
    Nested,
    /// Each class is any of some named rules. A rule is a few tests of different features, some of them in
    /// short
    /// lists of alternatives.
    Flat,
  };

  Form form = Nested;
  int most_conditions = 0;
  /// In conditions, as is the price of a name. In the flat form, only lists within a rule are charged.
  double price_of_a_list = 0.25;
  // The rest is for the nested form.
  /// The conditions in one rule, beyond which a part of it gets a name.
  int longest_rule = 0;
  double price_of_a_name = 0;
  /// How long a chain of such names may be.
  int most_levels = 0;
};

struct Burden {
  /// Those of the book that the network will become.
  int conditions = 0;
  /// For whatever else makes it hard to read. Infinite if it does not have the form.
  double charges = 0;

  double total() const { return conditions + charges; }
};

/// Also sets `is_named` throughout the formulas.
Burden burden_of(const TestMatrix& matrix, const Taste& taste, Network& network);

/// For the formula of a class in the flat form.
inline std::span<Node> rules_in(Node& formula) {
  return formula.kind == Node::Any ? std::span(formula.items) : std::span(&formula, 1);
}

/// Whether its lists nest no deeper than the flat form allows.
bool nests_flatly(const Node& formula);

}  // namespace endlore::rules
