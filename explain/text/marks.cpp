#include "explain/text/marks.hpp"

#include <fmt/core.h>

#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {
namespace {

/// The squares of each item of a command, which names `squares` of them after a letter for the colour.
std::vector<Square> take_command(std::string& comment, std::string_view opening, std::size_t squares) {
  std::vector<Square> found;
  for (std::size_t start = comment.find(opening); start != std::string::npos; start = comment.find(opening)) {
    const std::size_t end = std::min(comment.find(']', start), comment.size());
    const std::string items = comment.substr(start + opening.size(), end - start - opening.size());
    for (const std::string_view padded : split(items, ',')) {
      const std::string_view item = trimmed(padded);
      for (std::size_t number = 0; number < squares; ++number) {
        const std::optional<Square> square =
            item.size() == 1 + (2 * squares) ? parse_square(item.substr(1 + (2 * number), 2)) : std::nullopt;
        if (!square)
          throw InputError(
              fmt::format("{} is no mark; write them as in [%csl Gd4,Ge4] or [%cal Gd1d4]", cited(item)));
        found.push_back(*square);
      }
    }
    comment.erase(start, end + 1 - start);
  }
  return found;
}

}  // namespace

std::string to_pgn(const Marks& marks) {
  std::vector<std::string> squares;
  for (const Square square : Squares(marks.squares)) squares.push_back("G" + name_of(square));
  std::vector<std::string> arrows;
  arrows.reserve(marks.arrows.size());
  for (const Move move : marks.arrows) arrows.push_back("B" + name_of(move.from) + name_of(move.to));
  std::vector<std::string> commands;
  if (!squares.empty()) commands.push_back(fmt::format("[%csl {}]", joined(squares, ",")));
  if (!arrows.empty()) commands.push_back(fmt::format("[%cal {}]", joined(arrows, ",")));
  return joined(commands, " ");
}

Marks take_marks(std::string& comment) {
  Marks marks;
  for (const Square square : take_command(comment, "[%csl", 1)) marks.squares |= bit(square);
  const std::vector<Square> ends = take_command(comment, "[%cal", 2);
  for (std::size_t number = 0; number < ends.size(); number += 2)
    marks.arrows.push_back({ends[number], ends[number + 1], Move::Ordinary, King});
  comment = joined(words_of(comment), " ");
  return marks;
}

}  // namespace endlore
