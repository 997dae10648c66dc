#pragma once

#include "induce/rules/book/book.hpp"
#include "prolog/native/facade.hpp"

namespace endlore::prolog {

/// A list of `Concept-Body`, the top concept first.
Term rules_of(const rules::Book& book);

/// For a feature that is not a `Number`.
Term value_term(const rules::Feature& feature, int value);

}  // namespace endlore::prolog
