#pragma once

#include "attributes/attribute.hpp"

namespace endlore {

/// Asks whether the value of an attribute is in an interval or, if it is denied, outside it.
struct AttributeTest {
  /// It must outlive this.
  const Attribute* attribute = nullptr;
  Interval values;
  bool is_denied = false;

  bool holds_for(int value) const { return (value >= values.low && value <= values.high) != is_denied; }
  bool holds_in(const Position& position) const { return holds_for(attribute->value(position)); }
  /// Not denied, if an interval can say it.
  AttributeTest opposite() const;

  Clause clause() const;
  std::string say() const { return clause().text(); }
  /// Whether it is said with "at least" or "at most".
  bool is_bound() const { return !is_denied && attribute->is_bound(values); }
  /// The idea that it stands for, if it is one.
  std::optional<Attribute::Heading> heading(Attribute::Tone tone = Attribute::Judgement) const;
};

}  // namespace endlore
