#include "solver/chess/pgn.hpp"

#include <fmt/core.h>

#include "solver/chess/fen.hpp"
#include "solver/chess/san.hpp"
#include "solver/chess/text.hpp"

namespace endlore {

std::string to_pgn(const Position& start, std::span<const Move> moves, std::string_view result,
                   std::string_view comment) {
  std::string text = fmt::format(
      "[Event \"Optimal line\"]\n[Site \"?\"]\n[Date \"????.??.??\"]\n[Round \"?\"]\n[White \"?\"]\n[Black "
      "\"?\"]\n"
      "[Result \"{}\"]\n[SetUp \"1\"]\n[FEN \"{}\"]\n\n",
      result, to_fen(start));
  // A move stays on the line of its number.
  std::string movetext = to_movetext(start, moves);
  replace_all(movetext, ". ", ".~");
  for (std::string& line : wrapped(fmt::format("{{{}}} {} {}", comment, movetext, result), 79)) {
    replace_all(line, ".~", ". ");
    text += line + "\n";
  }
  return text;
}

}  // namespace endlore
