#include "explain/text/shapes.hpp"

#include <fmt/core.h>

#include "explain/text/prose.hpp"

namespace endlore {
namespace {

constexpr int short_list = 4;
constexpr int longest_list = 7;

std::string_view ordinal_of(int rank) {
  return std::array{"first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"}.at(rank);
}

/// The rectangle, as "on" or "inside" and a name, if it has just these of the squares `among`.
std::optional<std::string> rectangle_for(Bitboard squares, Bitboard among) {
  const Bitboard box = bounding_rectangle(squares);
  const Square low = first(box);
  const Square high = last(box);
  const Bitboard ranks = bounding_rectangle(rank_squares(rank_of(low)) | bit(high));
  const Bitboard files = bounding_rectangle(file_squares(file_of(low)) | bit(high));
  if ((ranks & among) == squares)
    return rank_of(low) == rank_of(high) ? "on " + named_line(ranks)
                                         : fmt::format("from the {} rank to the {}", ordinal_of(rank_of(low)),
                                                       ordinal_of(rank_of(high)));
  if ((files & among) == squares)
    return file_of(low) == file_of(high)
               ? "on " + named_line(files)
               : fmt::format("from the {}-file to the {}-file", name_of(low)[0], name_of(high)[0]);
  if ((box & among) != squares) return std::nullopt;
  if (file_of(low) == file_of(high) || rank_of(low) == rank_of(high))
    return fmt::format("from {} to {}", name_of(low), name_of(high));
  return fmt::format("inside the {} {}",
                     file_distance(low, high) == rank_distance(low, high) ? "square" : "rectangle",
                     named_rectangle(low, high));
}

}  // namespace

std::string named_squares(Bitboard squares, std::string_view joint) {
  std::vector<std::string> names;
  for (const Square square : Squares(squares)) names.push_back(name_of(square));
  std::ranges::sort(names);
  return listed(names, joint);
}

std::string named_rectangle(Square corner, Square opposite) {
  return fmt::format("{}-{}-{}-{}", name_of(corner), name_of(square_at(file_of(opposite), rank_of(corner))),
                     name_of(opposite), name_of(square_at(file_of(corner), rank_of(opposite))));
}

std::string named_line(Bitboard line) {
  return rank_of(first(line)) == rank_of(last(line))
             ? fmt::format("the {} rank", ordinal_of(rank_of(first(line))))
             : fmt::format("the {}-file", name_of(first(line))[0]);
}

std::optional<std::string> region_of(Bitboard squares, Bitboard among) {
  const Bitboard others = among & ~squares;
  if (count(squares) <= short_list || count(others) <= short_list) return std::nullopt;
  if (const std::optional<std::string> inside = rectangle_for(squares, among)) return "anywhere " + *inside;
  if (const std::optional<std::string> outside = rectangle_for(others, among))
    return "anywhere but " + *outside;
  return std::nullopt;
}

std::optional<std::string> shape_of(Bitboard squares, Bitboard among) {
  squares &= among;
  const Bitboard others = among & ~squares;
  if (squares == 0 || others == 0) return squares == 0 ? "nowhere" : "anywhere";
  if (count(squares) <= short_list) return "only on " + named_squares(squares, "or");
  if (count(others) <= short_list) return "anywhere but on " + named_squares(others, "or");
  if (std::optional<std::string> region = region_of(squares, among)) return region;
  if (count(squares) <= longest_list) return "only on " + named_squares(squares, "or");
  if (count(others) <= longest_list) return "anywhere but on " + named_squares(others, "or");
  return std::nullopt;
}

}  // namespace endlore
