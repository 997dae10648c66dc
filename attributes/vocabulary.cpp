#include "attributes/vocabulary.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "attributes/derived/patterns.hpp"
#include "solver/base/error.hpp"

namespace endlore {

Vocabulary::Vocabulary(Material material) : material_(material) {
  std::vector lists{placement_families(), pawn_families()};
  // The races count only two kings and a pawn.
  if (material.men() == 3) lists.push_back(race_families());
  lists.push_back(tactical_families());
  if (!material.has_pawns()) lists.insert(lists.end(), {driving_families(), defender_families()});
  lists.push_back(verdict_families());
  for (const std::span<const Family> families : lists)
    std::ranges::move(attributes_of(families, material), std::back_inserter(attributes_));
  std::ranges::move(shipped_patterns_of(material), std::back_inserter(attributes_));
}

Vocabulary::Vocabulary(const Domain& domain) : Vocabulary(domain.material()) {
  if (domain.is_shapiros()) add_primitives(White);
}

std::optional<Color> owner_of_primitives(const Position& position) {
  static const Domain shapiros = Domain::parse("KPa7KR");
  if (shapiros.contains(position)) return White;
  return shapiros.contains(position.with_colors_swapped()) ? std::optional(Black) : std::nullopt;
}

Vocabulary::Vocabulary(const Position& position) : Vocabulary(Material(position.board())) {
  if (const std::optional<Color> owner = owner_of_primitives(position)) add_primitives(*owner);
}

void Vocabulary::add_primitives(Color owner) {
  std::vector<Attribute> primitives;
  for (const Family& family : shapiro_families())
    primitives.emplace_back(family, material_, Piece{owner, Pawn}, Piece{owner, Pawn});
  attributes_.insert(attributes_.begin(), primitives.begin(), primitives.end());
}

void Vocabulary::add(Attribute attribute) {
  const auto same = std::ranges::find(attributes_, attribute.name(), &Attribute::name);
  if (same == attributes_.end()) return attributes_.push_back(std::move(attribute));
  *same = std::move(attribute);
}

Vocabulary Vocabulary::for_play() const {
  Vocabulary fewer = *this;
  std::erase_if(fewer.attributes_, [](const Attribute& one) { return one.remit() != Remit::ForAll; });
  return fewer;
}

std::vector<std::size_t> Vocabulary::own() const {
  std::vector<std::size_t> numbers;
  for (std::size_t number = 0; number < attributes_.size(); ++number) {
    if (!attributes_[number].is_built_in()) numbers.push_back(number);
  }
  return numbers;
}

const Attribute* Vocabulary::find(std::string_view name) const {
  const auto found = std::ranges::find(attributes_, name, &Attribute::name);
  return found == attributes_.end() ? nullptr : &*found;
}

const Attribute& Vocabulary::named(std::string_view name) const {
  if (const Attribute* const found = find(name)) return *found;
  throw InputError(fmt::format("{0} has no attribute {1}; `endlore attributes {0}` lists them",
                               material_.name(), cited(name)));
}

}  // namespace endlore
