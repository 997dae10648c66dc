#include "prolog/native/terms.hpp"

#include "solver/chess/notation/fen.hpp"

namespace endlore::prolog {

Term term_of(const Position& position) { return atom(to_fen(position)); }

void refuse_type(std::string_view type, const Term& culprit) {
  if (culprit.kind == Term::Variable) throw Fault(atom("instantiation_error"), "");
  throw Fault(compound("type_error", {atom(type), culprit}), "");
}

const std::string& text_of(const Term& term) {
  const bool is_spelt = term.kind == Term::List && term.name.empty() == term.arguments.empty();
  if (term.kind != Term::Atom && term.kind != Term::String && !is_spelt) refuse_type("text", term);
  return term.name;
}

int integer_of(const Term& term, int low, int high) {
  if (term.kind != Term::Integer) refuse_type("integer", term);
  if (term.number < low || term.number > high)
    throw Fault(compound("domain_error", {compound("between", {integer(low), integer(high)}), term}), "");
  return static_cast<int>(term.number);
}

std::span<const Term> items_of(const Term& term) {
  if (term.kind != Term::List) refuse_type("list", term);
  return term.arguments;
}

Position position_of(const Term& term) {
  return blaming("chess_position", term, [&] { return parse_position(text_of(term)); });
}

Square square_of(const Term& term) {
  if (const std::optional<Square> square = parse_square(text_of(term))) return *square;
  throw Fault(compound("domain_error", {atom("square"), term}), "a square is from a1 to h8");
}

WhatIf rule_of(const Term& term) {
  return blaming("changed_rule", term, [&] { return parse_what_if(text_of(term)); });
}

Color color_of(const Term& term) {
  for (const Color color : colors) {
    if (text_of(term) == adjective_of(color)) return color;
  }
  throw Fault(compound("domain_error", {atom("color"), term}), "a colour is white or black");
}

const Term* option(const Term& options, std::string_view name) {
  for (const Term& one : items_of(options)) {
    if (one.kind == Term::Compound && one.name == name && one.arguments.size() == 1)
      return one.arguments.data();
  }
  return nullptr;
}

std::optional<int> count_option(const Term& options, std::string_view name, int most) {
  const Term* const found = option(options, name);
  return found == nullptr ? std::nullopt : std::optional(integer_of(*found, 1, most));
}

}  // namespace endlore::prolog
