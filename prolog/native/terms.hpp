#pragma once

// Making terms, and reading them with the standard errors.

#include <optional>
#include <span>
#include <string_view>

#include "prolog/native/facade.hpp"
#include "solver/chess/position.hpp"
#include "solver/retro/what_if.hpp"

namespace endlore::prolog {

inline Term atom(std::string_view name) { return {.name = std::string(name)}; }
inline Term string(std::string_view text) { return {.kind = Term::String, .name = std::string(text)}; }
inline Term truth(bool is_so) { return atom(is_so ? "true" : "false"); }
inline Term real(double number) { return {.kind = Term::Float, .real = number}; }
inline Term list(std::vector<Term> items = {}) { return {.kind = Term::List, .arguments = std::move(items)}; }

template <std::integral Number>
Term integer(Number number) {
  return {.kind = Term::Integer, .number = static_cast<std::int64_t>(number)};
}

inline Term compound(std::string_view name, std::vector<Term> arguments) {
  return {.kind = Term::Compound, .name = std::string(name), .arguments = std::move(arguments)};
}

inline Term pair(Term key, Term value) { return compound("-", {std::move(key), std::move(value)}); }

template <typename Items, typename Convert>
Term list_of(const Items& items, Convert convert) {
  Term all = list();
  for (const auto& item : items) all.arguments.push_back(convert(item));
  return all;
}

/// As FEN.
Term term_of(const Position& position);

/// Also the instantiation error, for a variable.
[[noreturn]] void refuse_type(std::string_view type, const Term& culprit);

/// Runs `work`, and blames bad input on `culprit` for not being a `domain`.
template <typename Work>
auto blaming(std::string_view domain, const Term& culprit, Work work) {
  try {
    return work();
  } catch (const std::invalid_argument& fault) {
    throw Fault(compound("domain_error", {atom(domain), culprit}), fault.what());
  }
}

const std::string& text_of(const Term& term);
int integer_of(const Term& term, int low, int high);
std::span<const Term> items_of(const Term& term);
Position position_of(const Term& term);
Square square_of(const Term& term);
Color color_of(const Term& term);
WhatIf rule_of(const Term& term);

/// The argument of `Name(Argument)` in a list of options, or null.
const Term* option(const Term& options, std::string_view name);
std::optional<int> count_option(const Term& options, std::string_view name, int most);

/// `Object::handle_type` says which kind of blob holds it.
template <typename Object>
Term handle(std::shared_ptr<Object> object) {
  return {.kind = Term::Handle, .number = static_cast<int>(Object::handle_type), .object = std::move(object)};
}

template <typename Object>
std::shared_ptr<Object> shared_object_of(const Term& term) {
  constexpr int type = static_cast<int>(Object::handle_type);
  if (term.kind != Term::Handle || term.number != type) refuse_type(handle_names[type], term);
  return std::static_pointer_cast<Object>(term.object);
}

template <typename Object>
Object& object_of(const Term& term) {
  return *shared_object_of<Object>(term);
}

}  // namespace endlore::prolog
