#include "attributes/derived/patterns.hpp"

#include "attributes/derived/formula_notation.hpp"
#include "attributes/derived/formula_words.hpp"
#include "solver/base/text.hpp"

namespace endlore {

CustomAttribute with_formula(CustomAttribute attribute, const Formula& formula, Material material) {
  std::vector<std::string> cases;
  cases.reserve(formula.cases.size());
  for (const Formula::Case& one : formula.cases) cases.push_back(joined(in_words(one, material), ", and "));
  attribute.question = "Is it so that " + joined(cases, "; or else that ") + "?";
  attribute.men = formula.men();
  attribute.inequalities = formula.inequalities();
  attribute.measure = [formula](const Position& position) {
    return answer(formula.holds_at(coordinates_of(position)));
  };
  return attribute;
}

std::vector<Attribute> shipped_patterns_of(Material material) {
  std::vector<Attribute> attributes;
  for (const Color side : colors) {
    const Material derived_for = side == White ? material : material.with_colors_swapped();
    const std::string wanted = derived_for.name();
    for (const ShippedPattern& pattern : shipped_patterns()) {
      if (pattern.material != wanted) continue;
      const Formula formula = parse_formula(pattern.formula, derived_for);
      const CustomAttribute named{.name = "w_" + std::string(pattern.name),
                                  .sentences = {std::string(pattern.no), std::string(pattern.yes)},
                                  .name_if_swapped = "b_" + std::string(pattern.name)};
      const Attribute attribute(with_formula(named, formula, derived_for), derived_for);
      attributes.push_back(side == White ? attribute : attribute.with_colors_swapped());
    }
  }
  return attributes;
}

}  // namespace endlore
