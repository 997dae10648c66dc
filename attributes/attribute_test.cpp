#include "attributes/attribute_test.hpp"

namespace endlore {

AttributeTest AttributeTest::opposite() const {
  const Interval all = attribute->values();
  if (is_denied || attribute->type() == AttributeType::Named) return {attribute, values, !is_denied};
  if (values.low == all.low) return {attribute, {values.high + 1, all.high}};
  if (values.high == all.high) return {attribute, {all.low, values.low - 1}};
  return {attribute, values, true};
}

Clause AttributeTest::clause() const {
  if (!is_denied) return attribute->clause(values);
  if (attribute->type() == AttributeType::Named) return attribute->denial(values.low);
  if (const AttributeTest plain = opposite().opposite(); !plain.is_denied) return plain.clause();
  const Interval all = attribute->values();
  return {.predicate = "either " + attribute->say({all.low, values.low - 1}) + " or " +
                       attribute->say({values.high + 1, all.high})};
}

std::optional<Attribute::Heading> AttributeTest::heading(Attribute::Tone tone) const {
  const Interval all = attribute->values();
  const bool is_low = values.low == all.low;
  const bool is_high = values.high == all.high || (attribute->type() == AttributeType::Named && !is_low);
  return is_denied || is_low == is_high ? std::nullopt : attribute->heading(is_high, tone);
}

}  // namespace endlore
