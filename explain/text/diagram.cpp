#include "explain/text/diagram.hpp"

#include <fmt/core.h>

#include "explain/text/prose.hpp"
#include "explain/text/shapes.hpp"

namespace endlore {
namespace {

std::string cell(const Board& board, Square square, bool is_shaded, Ink ink) {
  const bool is_empty = !contains(board.occupied(), square);
  const Piece piece = board.at(square);
  if (ink == Ink::Plain) return {!is_empty ? letter_of(piece) : is_shaded ? '#' : '.', ' '};
  // The selector after the pawn keeps a terminal from drawing it as an emoji.
  constexpr std::array<std::string_view, 6> figures{"\u265F\uFE0E", "\u265E", "\u265D",
                                                    "\u265C",       "\u265B", "\u265A"};
  return fmt::format("\x1b[48;5;{};38;5;{}m{} \x1b[0m",
                     is_light(square) ? (is_shaded ? 114 : 180) : (is_shaded ? 71 : 137),
                     piece.color == White ? 231 : 16, is_empty ? " " : figures[piece.role]);
}

std::optional<char> sign_on(const Zone& zone, Square square) {
  const std::optional<Result> result = zone.at(square);
  return result ? std::optional(sign_of(zone.position, *result)) : std::nullopt;
}

struct Panel {
  Board board;
  Bitboard shaded = 0;
  std::string label;
};

std::string side_by_side(std::span<const Panel> panels, Ink ink, std::size_t indent, std::size_t gap) {
  std::string text;
  const auto add_line = [&](auto part_for) {
    text.append(indent, ' ');
    for (const Panel& panel : panels) text.append(part_for(panel)).append(gap, ' ');
    text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
  };
  for (int rank = 7; rank >= 0; --rank) {
    add_line([&](const Panel& panel) {
      std::string row = fmt::format("{}  ", rank + 1);
      for (const Square square : Squares(rank_squares(rank)))
        row += cell(panel.board, square, contains(panel.shaded, square), ink);
      return row;
    });
  }
  add_line([](const Panel&) { return std::string("   a b c d e f g h "); });
  add_line([](const Panel& panel) { return fmt::format("   {:<16}", panel.label); });
  return text;
}

}  // namespace

std::string diagrams(std::span<const Position> positions, Ink ink, std::size_t indent) {
  std::vector<Panel> panels;
  for (const Position& position : positions)
    panels.push_back({position.board(), 0, fmt::format("{} to move", name_of(position.turn()))});
  return side_by_side(panels, ink, indent, 8);
}

std::string marked_diagram(const Position& position, Bitboard squares, Ink ink, std::size_t indent) {
  return side_by_side(
      std::array{Panel{position.board(), squares, fmt::format("{} to move", name_of(position.turn()))}}, ink,
      indent, 0);
}

std::string zone_boards(const Position& position, const std::vector<Diagram::Place>& zones, Ink ink,
                        std::size_t indent) {
  constexpr std::size_t in_a_row = 4;
  std::vector<Panel> panels;
  for (const auto& [man, zone] : zones) {
    if (more_than_one(zone)) panels.push_back({position.board(), zone, the(man)});
  }
  if (panels.empty()) return diagrams({&position, 1}, ink, indent);
  std::string text;
  for (std::size_t first = 0; first < panels.size(); first += in_a_row)
    text += side_by_side(std::span(panels).subspan(first, std::min(in_a_row, panels.size() - first)), ink,
                         indent, 4);
  return text;
}

char sign_of(const Position& position, Result result) {
  if (result == Result::Draw) return '=';
  return (result == Result::Win) == (position.turn() == White) ? '+' : '-';
}

std::string text_of(const Zone& zone, Result result) {
  const Bitboard squares = zone.with(result);
  return fmt::format("{} {}.", capitalised(outcome_of(zone.position, result)),
                     shape_of(squares, zone.legal()).value_or("on " + number_of(count(squares), "square")));
}

std::string zone_diagram(const Zone& zone, Ink ink) {
  const Board& board = zone.position.board();
  std::string text;
  for (int rank = 7; rank >= 0; --rank) {
    text += fmt::format("  {} ", rank + 1);
    for (const Square square : Squares(rank_squares(rank))) {
      const std::optional<char> sign = sign_on(zone, square);
      const char man = contains(board.occupied(), square) ? letter_of(board.at(square)) : '.';
      const std::string shown =
          square == zone.man ? std::string{' ', man, *sign} : std::string{' ', sign.value_or(man), ' '};
      text += ink == Ink::Plain || !sign ? shown
                                         : fmt::format("\x1b[48;5;{};38;5;16m{}\x1b[0m",
                                                       sign == '+'   ? 151
                                                       : sign == '=' ? 250
                                                                     : 217,
                                                       shown);
    }
    text.erase(text.find_last_not_of(' ') + 1).push_back('\n');
  }
  return text + "     a  b  c  d  e  f  g  h\n";
}

std::string to_svg(const Zone& zone) {
  constexpr int tile = 48;
  constexpr int margin = 24;
  const Board& board = zone.position.board();
  std::string svg =
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="432" height="480" viewBox="0 0 432 480" font-family="sans-serif" )"
      R"(font-size="14" text-anchor="middle"><rect width="100%" height="100%" fill="white"/>)"
      "\n";
  const auto write = [&](int x, int y, int size, const std::string& words) {
    svg += fmt::format("<text x=\"{}\" y=\"{}\" font-size=\"{}\">{}</text>\n", x, y, size, words);
  };
  for (const Square square : Squares(all_squares)) {
    const int x = margin + (tile * file_of(square));
    const int y = margin + (tile * (7 - rank_of(square)));
    const std::optional<char> sign = sign_on(zone, square);
    const std::array fills = !sign         ? std::array{"#ffffff", "#ececec"}
                             : sign == '+' ? std::array{"#bfe3b4", "#a3d095"}
                             : sign == '=' ? std::array{"#c9d6ea", "#b1c2de"}
                                           : std::array{"#f3bdb4", "#e7a398"};
    svg += fmt::format("<rect id=\"{0}\" x=\"{1}\" y=\"{2}\" width=\"{3}\" height=\"{3}\" fill=\"{4}\"/>\n",
                       name_of(square), x, y, tile, fills.at(is_light(square) ? 0 : 1));
    if (contains(board.occupied(), square)) {
      const Piece man = board.at(square);
      write(x + (tile / 2), y + 38, 40,
            fmt::format("&#{};&#xFE0E;", 0x2654 + (6 * man.color) + King - man.role));
    } else if (sign) {
      write(x + (tile / 2), y + 30, 18, {*sign});
    }
    if (square == zone.man)
      svg += fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"22\" fill=\"none\" stroke=\"black\"/>\n",
                         x + (tile / 2), y + (tile / 2));
    if (file_of(square) == 0) write(margin / 2, y + 29, 14, name_of(square).substr(1));
    if (rank_of(square) == 0) write(x + (tile / 2), y + tile + 16, 14, name_of(square).substr(0, 1));
  }
  write(216, 448, 14,
        fmt::format("{} to move, with the ringed man on each square", name_of(zone.position.turn())));
  write(216, 468, 14, "+ White wins, = draw, - Black wins");
  return svg + "</svg>\n";
}

}  // namespace endlore
