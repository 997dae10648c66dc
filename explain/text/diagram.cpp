#include "explain/text/diagram.hpp"

#include <fmt/core.h>

namespace endlore {
namespace {

std::string cell(const Board& board, Square square, Ink ink) {
  const bool is_empty = !contains(board.occupied(), square);
  const Piece piece = board.at(square);
  if (ink == Ink::Plain) return {is_empty ? '.' : letter_of(piece), ' '};
  // The selector after the pawn keeps a terminal from drawing it as an emoji.
  constexpr std::array<std::string_view, 6> figures{"\u265F\uFE0E", "\u265E", "\u265D",
                                                    "\u265C",       "\u265B", "\u265A"};
  return fmt::format("\x1b[48;5;{};38;5;{}m{} \x1b[0m", is_light(square) ? 180 : 137,
                     piece.color == White ? 231 : 16, is_empty ? " " : figures[piece.role]);
}

}  // namespace

std::string diagrams(std::span<const Position> positions, Ink ink, std::size_t indent) {
  std::string text;
  const auto add_line = [&](auto part_for) {
    text.append(indent, ' ');
    for (const Position& position : positions) text.append(part_for(position)).append(8, ' ');
    text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
  };
  for (int rank = 7; rank >= 0; --rank) {
    add_line([&](const Position& position) {
      std::string row = fmt::format("{}  ", rank + 1);
      for (const Square square : Squares(rank_squares(rank))) row += cell(position.board(), square, ink);
      return row;
    });
  }
  add_line([](const Position&) { return std::string("   a b c d e f g h "); });
  add_line(
      [](const Position& position) { return fmt::format("   {} to move   ", name_of(position.turn())); });
  return text;
}

}  // namespace endlore
