#pragma once

#include "attributes/attribute.hpp"
#include "attributes/derived/formula.hpp"

namespace endlore {

/// Gives an attribute that has a name and sentences the question and the answers of a formula.
CustomAttribute with_formula(CustomAttribute attribute, const Formula& formula, Material material);

/// An entry of `books/patterns`, which the build embeds.
struct ShippedPattern {
  std::string_view material;
  std::string_view name;
  std::string_view no;
  std::string_view yes;
  std::string_view formula;
};

std::span<const ShippedPattern> shipped_patterns();

/// Those that were derived for just this material, with the colours either way. Their names start with `w_`
/// or `b_`, for the side whose plan it is.
std::vector<Attribute> shipped_patterns_of(Material material);

}  // namespace endlore
