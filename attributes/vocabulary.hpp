#pragma once

#include <optional>
#include <string>
#include <vector>

#include "attributes/attribute.hpp"
#include "solver/chess/domain.hpp"

namespace endlore {

/// The side that has the pawn, if the position is one of Shapiro's with the colours either way.
std::optional<Color> owner_of_primitives(const Position& position);

/// All the attributes of a material, simplest first.
class Vocabulary {
 public:
  explicit Vocabulary(Material material);
  /// Those of KPa7KR start with Shapiro's primitives.
  explicit Vocabulary(const Domain& domain);
  /// With Shapiro's primitives if they apply, to either colour.
  explicit Vocabulary(const Position& position);

  /// It takes the place of one with the same name.
  void add(Attribute attribute);

  /// Without those that are retired, or only for results.
  Vocabulary for_play() const;

  Material material() const { return material_; }
  const std::vector<Attribute>& attributes() const { return attributes_; }
  /// The numbers of those that a user has added.
  std::vector<std::size_t> own() const;
  /// Null if there is none.
  const Attribute* find(std::string_view name) const;
  /// Throws InputError if there is none.
  const Attribute& named(std::string_view name) const;

 private:
  void add_primitives(Color owner);

  Material material_;
  std::vector<Attribute> attributes_;
};

}  // namespace endlore
