#pragma once

#include "attributes/derived/formula.hpp"

namespace endlore {

// As in `moves(k,queening(P)) > togo(P) + turn(k), side(P) >= 1`. The readers throw InputError, also if a man
// is not among `men` just once.

inline constexpr std::size_t most_gauges_in_a_sum = 4;
inline constexpr std::size_t most_inequalities_in_a_case = 32;
inline constexpr std::size_t most_cases_in_a_formula = 8;

/// The parts between those commas that are outside brackets.
std::vector<std::string_view> items_in(std::string_view text);

Piece parse_man(std::string_view text, Material men);
/// With `+` between them.
std::vector<Gauge> parse_gauges(std::string_view text, Material men);
/// An equation is two inequalities.
Formula::Case parse_case(std::string_view text, Material men);
/// With `;` between its cases.
Formula parse_formula(std::string_view text, Material men);

std::string notation_of(const Gauge& gauge);
std::string notation_of(const Formula::Case& inequalities);
std::string notation_of(const Formula& formula);

}  // namespace endlore
