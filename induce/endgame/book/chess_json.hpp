#pragma once

// What the files of phases and of advice have in common.

#include "induce/endgame/advice/model/advice.hpp"
#include "induce/rules/book/json_parts.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/notation/san.hpp"

namespace endlore {

using OrderedJson = nlohmann::ordered_json;

inline Color read_winner(const rules::JsonPlace& book) {
  const std::optional<rules::JsonPlace> winner = book.find("winner");
  return winner ? static_cast<Color>(winner->place_in({"white", "black"}, "white or black")) : White;
}

inline std::optional<Line> read_line(const rules::JsonPlace& owner, const std::string& key) {
  constexpr std::size_t most_plies = 2000;
  const std::optional<rules::JsonPlace> json = owner.find(key);
  if (!json) return std::nullopt;
  try {
    Line line{.start = parse_position((*json)["position"].text()), .moves = {}};
    for (const rules::JsonPlace& move : (*json)["line"].items(most_plies))
      line.moves.push_back(parse_move(line.end(), move.text()));
    return line;
  } catch (const InputError& error) {
    json->refuse(fmt::format("is not legal: {}", error.what()));
  }
}

inline OrderedJson json_of(const Line& line) {
  return {{"position", to_epd(line.start)}, {"line", line.in_san()}};
}

}  // namespace endlore
