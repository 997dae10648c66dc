#pragma once

#include "explain/text/diagram.hpp"
#include "induce/derive/derivation.hpp"
#include "induce/endgame/concepts/definitions.hpp"

namespace endlore {

/// The patterns of an ending, in the colours that were asked for.
class DerivedPatterns {
 public:
  /// From a file of plans, or else from those that ship. Throws InputError.
  DerivedPatterns(Material material, const std::optional<std::string>& file, const Progress& progress);

  Material material() const { return material_; }
  const std::vector<Derivation>& all() const { return derivations_; }

  /// What `--define` takes.
  Definitions definitions() const;

  std::string introduction() const;
  /// Its formula in words, its zones on a board, and the steps that derived it.
  std::string text_of(const Derivation& derivation, Ink ink) const;
  std::vector<std::string> steps_of(const Derivation& derivation) const;

 private:
  Material material_;
  /// The side that the plans are for.
  Color planner_ = White;
  std::vector<Derivation> derivations_;
};

}  // namespace endlore
