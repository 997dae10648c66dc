#include "solver/chess/notation/line.hpp"

#include "solver/base/error.hpp"
#include "solver/base/text.hpp"

namespace endlore {

Line parse_line(const Position& start, std::string_view moves) {
  constexpr std::size_t most_plies = 20'000;
  std::string text(moves);
  std::ranges::replace(text, ',', ' ');
  Line line{.start = start};
  for (Position position = start; const std::string_view word : words_of(text)) {
    if (word.find_first_not_of("0123456789.") == std::string_view::npos) continue;
    if (line.moves.size() == most_plies) throw InputError("a game may have 10,000 moves");
    line.moves.push_back(parse_move(position, word));
    position = position.after(line.moves.back());
  }
  return line;
}

}  // namespace endlore
