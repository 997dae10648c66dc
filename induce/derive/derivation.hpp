#pragma once

#include "induce/derive/recipe.hpp"
#include "solver/base/progress.hpp"

namespace endlore {

/// A pattern that is proved on every board of at least eight files and ranks, and how it was found.
struct Derivation {
  Recipe recipe;
  Formula formula{};
  /// The first guess at the general form. The formula also has the bounds of the plan's field.
  Formula guess{};
  bool is_as_guessed = true;
};

/// Reads no table and no example. Throws InputError, which names the plan, if its sets grow past the limit or
/// nothing can be proved of it.
std::vector<Derivation> derive(const Cookbook& cookbook, const Progress& progress);

}  // namespace endlore
