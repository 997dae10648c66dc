#include "attributes/diagram.hpp"

#include <fmt/core.h>

#include "solver/base/error.hpp"
#include "solver/base/text.hpp"
#include "solver/chess/placing.hpp"

namespace endlore {
namespace {

/// A square, a rank or a file. None if it is no such thing.
Bitboard simple_zone(std::string_view text) {
  if (const std::optional<Square> square = parse_square(text)) return bit(*square);
  if (text.size() == 1 && on_board(text[0] - 'a', 0)) return file_squares(text[0] - 'a');
  return text.size() == 1 && on_board(0, text[0] - '1') ? rank_squares(text[0] - '1') : 0;
}

Bitboard zone_in(std::string_view text) {
  const std::string small = lowered(std::string(text));
  Bitboard zone = 0;
  for (const std::string_view part : split(small, '/')) {
    const std::vector<std::string_view> ends = split(part, '-');
    if (ends.empty() || ends.size() > 2) return 0;
    const Bitboard from = simple_zone(trimmed(ends.front()));
    const Bitboard to = simple_zone(trimmed(ends.back()));
    if (from == 0 || to == 0) return 0;
    zone |= bounding_rectangle(from | to);
  }
  return zone;
}

}  // namespace

Diagram::Diagram(Material material, std::string_view text) {
  for (const std::string_view untrimmed : split(text, ',')) {
    const std::string_view item = trimmed(untrimmed);
    if (item.empty()) continue;
    const std::optional<Role> role = parse_role(item.front());
    const Bitboard zone = zone_in(trimmed(item.substr(1), " ="));
    if (!role || zone == 0)
      throw InputError(
          fmt::format("{} is not a man and his squares. Give his letter as in FEN, and then a square, a "
                      "rectangle, a rank or a "
                      "file, as in K=c6, k=a8-b7/h8, P=7 or r=a",
                      cited(item)));
    const Piece man{item.front() == letter_of(*role) ? White : Black, *role};
    places_.push_back({man, zone});
    if (std::ranges::count(places_, man, &Place::man) > material.count(man))
      throw InputError(fmt::format("{} has no {} {} left for {}; a capital letter is White's",
                                   material.name(), adjective_of(man.color), name_of(man.role), cited(item)));
  }
}

bool Diagram::fills(std::span<const Place> places, const Board& board, Bitboard free) {
  if (places.empty()) return true;
  for (const Square square : Squares(board.men(places.front().man) & places.front().zone & free)) {
    if (fills(places.subspan(1), board, free & ~bit(square))) return true;
  }
  return false;
}

std::optional<Position> Diagram::image_of(const Position& position) const {
  if (places_.empty()) return position;
  for (int number = 0; number < reflections_of(position.board()); ++number) {
    if (const Position image = reflection(position, number); fills(places_, image.board(), all_squares))
      return image;
  }
  return std::nullopt;
}

}  // namespace endlore
