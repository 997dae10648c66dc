#include "attributes/diagram.hpp"

#include <fmt/core.h>

#include "attributes/attribute.hpp"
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

constexpr std::string_view any_file = "any file";

std::string text_of_rectangle(Bitboard rectangle) {
  std::string from = name_of(first(rectangle));
  std::string to = name_of(last(rectangle));
  const bool is_wide = from[0] == 'a' && to[0] == 'h';
  if (is_wide || (from[1] == '1' && to[1] == '8')) {
    from.erase(is_wide ? 0 : 1, 1);
    to.erase(is_wide ? 0 : 1, 1);
  }
  return from == to ? from : from + "-" + to;
}

Bitboard squares_for(Piece man) {
  return man.role == Pawn ? ~(rank_squares(0) | rank_squares(7)) : all_squares;
}

std::string rectangle_in_words(Bitboard rectangle) {
  const std::string text = text_of_rectangle(rectangle);
  const bool is_ranks = std::isdigit(text.front()) != 0;
  if (text.size() == 1) return fmt::format(fmt::runtime(is_ranks ? "on rank {}" : "on the {}-file"), text);
  if (text.size() == 3) return fmt::format("on {} {} to {}", is_ranks ? "ranks" : "files", text[0], text[2]);
  if (count(rectangle) == 2)
    return fmt::format("on {} or {}", name_of(first(rectangle)), name_of(last(rectangle)));
  return (text.size() == 2 ? "on " : "within ") + text;
}

int file_of_the_pawn(Material material, const std::vector<Diagram::Place>& places) {
  const auto pawn = std::ranges::find(places, Pawn, [](const Diagram::Place& one) { return one.man.role; });
  if (material.count({White, Pawn}) + material.count({Black, Pawn}) != 1 || pawn == places.end() ||
      (pawn->zone & ~file_squares(file_of(first(pawn->zone)))) != 0)
    throw InputError(fmt::format(
        "\"{}\" needs an ending with one pawn, and his place on one file, as in P=d5, K=c6-e6, any file",
        any_file));
  return file_of(first(pawn->zone));
}

}  // namespace

std::optional<Square> Views::seen(int view, Piece man, Square square) const {
  if (!pawn_file_) return Symmetry::numbered(view)(square);
  const int beside = file_of(Symmetry::numbered(view % 2)(square)) - (view / 2);
  if (man.role == Pawn && beside != 0) return std::nullopt;
  return square_at(std::clamp(*pawn_file_ + beside, 0, 7), rank_of(square));
}

std::array<Views::Set, 64> Views::into(Piece man, Bitboard zone) const {
  std::array<Set, 64> views{};
  for (int view = 0; view < size_; ++view) {
    for (const Square square : Squares(all_squares)) {
      if (const std::optional<Square> image = seen(view, man, square); image && contains(zone, *image))
        views[square] |= static_cast<Set>(1U << view);
    }
  }
  return views;
}

Diagram::Diagram(const Views& views, std::vector<Place> places) : views_(views), places_(std::move(places)) {
  work_out_views();
}

Diagram::Diagram(Material material, std::string_view text) : views_(material) {
  bool is_to_slide = false;
  for (const std::string_view untrimmed : split(text, ',')) {
    const std::string_view item = trimmed(untrimmed);
    const bool slides = lowered(std::string(item)) == any_file;
    is_to_slide = is_to_slide || slides;
    if (item.empty() || slides) continue;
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
  if (is_to_slide) views_ = Views(material, file_of_the_pawn(material, places_));
  work_out_views();
}

void Diagram::work_out_views() {
  for (const auto& [man, zone] : places_) views_into_.push_back(views_.into(man, zone));
}

bool Diagram::restricts(const Place& place) const {
  const bool only_anchors = slides() && place.man.role == Pawn && count(place.zone) == 8;
  return place.zone != all_squares && !only_anchors;
}

int Diagram::conditions() const {
  return static_cast<int>(std::ranges::count_if(places_, [&](const Place& one) { return restricts(one); }));
}

std::string Diagram::text() const {
  std::vector<std::string> items;
  for (const auto& [man, zone] : places_) {
    std::vector<std::string> parts;
    std::ranges::transform(rectangles_of(zone), std::back_inserter(parts), text_of_rectangle);
    items.push_back(fmt::format("{}={}", letter_of(man), joined(parts, "/")));
  }
  if (slides()) items.emplace_back(any_file);
  return joined(items, ", ");
}

Views::Set Diagram::views_that_fit(std::size_t place, const Board& board, Bitboard free,
                                   Views::Set views) const {
  if (place == places_.size()) return views;
  Views::Set found = 0;
  for (const Square square : Squares(board.men(places_[place].man) & free)) {
    if (const Views::Set left = views & views_into_[place][square]; left != 0)
      found |= views_that_fit(place + 1, board, free & ~bit(square), left);
  }
  return found;
}

std::optional<Position> Diagram::image_of(const Position& position) const {
  if (places_.empty()) return position;
  const Views::Set views = views_that_fit(0, position.board(), all_squares, every_view);
  if (views == 0) return std::nullopt;
  return reflection(position, std::countr_zero(views) % reflections_of(position.board()));
}

std::vector<Diagram::Place> Diagram::places_on(const Board& board) const {
  const Views::Set views = views_that_fit(0, board, all_squares, every_view);
  std::vector<Place> places;
  for (std::size_t number = 0; views != 0 && number < places_.size(); ++number) {
    Place& place = places.emplace_back(Place{places_[number].man});
    for (const Square square : Squares(all_squares))
      place.zone |= ((views_into_[number][square] >> std::countr_zero(views)) & 1) != 0 ? bit(square) : 0;
  }
  return places;
}

std::string zone_in_words(Bitboard zone) {
  std::vector<std::string> parts;
  std::ranges::transform(rectangles_of(zone), std::back_inserter(parts), rectangle_in_words);
  return joined(parts, " or ");
}

std::string in_words(const std::vector<Diagram::Place>& places, Material material) {
  std::string text;
  std::vector<Piece> named;
  for (const auto& [man, zone] : places) {
    const std::string_view which = std::ranges::count(named, man) == 0 ? "one" : "another";
    const bool is_as_given =
        ((zone & rank_squares(0)) != 0 && (zone & rank_squares(7)) != 0) || (zone & squares_for(man)) == 0;
    text += fmt::format("{}{} {}{}",
                        named.empty()                       ? ""
                        : named.size() + 1 == places.size() ? " and "
                                                            : ", ",
                        noun_of(material, man, which), named.empty() ? "is " : "",
                        zone_in_words(is_as_given ? zone : zone & squares_for(man)));
    named.push_back(man);
  }
  return text;
}

std::string_view other_views_of(const Diagram& diagram, Material material) {
  if (diagram.slides()) return "or the same on another file, or mirrored";
  return material.has_pawns() ? "or the same mirrored" : "or the same turned or mirrored";
}

std::vector<Bitboard> rectangles_of(Bitboard zone) {
  std::vector<Bitboard> rectangles;
  for (Bitboard left = zone; left != 0; left &= ~rectangles.back()) {
    Bitboard largest = 0;
    for (const Square corner : Squares(left)) {
      const Bitboard one = bounding_rectangle(bit(first(left)) | bit(corner));
      if ((one & ~left) == 0 && count(one) > count(largest)) largest = one;
    }
    rectangles.push_back(largest);
  }
  return rectangles;
}

}  // namespace endlore
