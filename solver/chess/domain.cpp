#include "solver/chess/domain.hpp"

#include <fmt/core.h>
#include <cctype>

#include "solver/base/error.hpp"

namespace endlore {

void require_solvable(Material material) {
  if (material.men() <= most_men_in_a_table) return;
  // The name of a middlegame is no help to anyone.
  constexpr int most_men_named = 8;
  throw InputError(fmt::format("{} has {} men, and the limit is {}, kings included",
                               material.men() > most_men_named ? "that" : material.name(), material.men(),
                               most_men_in_a_table));
}

void require_few_men(Material material, std::string_view work) {
  require_solvable(material);
  if (material.men() > most_men_studied_whole) {
    throw InputError(fmt::format("{} has {} men, and for {} the limit is {}, kings included", material.name(),
                                 material.men(), work, most_men_studied_whole));
  }
}

Domain Domain::parse(std::string_view text) {
  std::string letters;
  for (const unsigned char letter : text) {
    if (std::isalnum(letter) != 0) letters += static_cast<char>(std::tolower(letter));
  }
  const bool is_shapiros = letters == "kpa7kr" || letters == "kpa7vkr";
  Domain domain(Material::parse(is_shapiros ? "KPKR" : text));
  require_solvable(domain.material());
  domain.pawn_on_a7_ = is_shapiros;
  return domain;
}

bool Domain::contains(const Position& position) const {
  return Material(position.board()) == material_ && admits(position.board(), position.turn()) &&
         wants(position);
}

bool Domain::admits(const Board& pawns, Color turn) const {
  if (narrowing_ && !narrowing_->may_want(Position::trusted(pawns, turn))) return false;
  return !pawn_on_a7_ || (turn == White && (pawns.men(White, Pawn) & rank_squares(6) & edge_squares) != 0);
}

}  // namespace endlore
