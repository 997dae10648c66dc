#include "app/uci/requests.hpp"

#include <fmt/core.h>

#include <charconv>

#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/notation/san.hpp"

namespace endlore {

std::vector<Position> read_uci_game(std::span<const std::string> words) {
  const auto moves = std::ranges::find(words, "moves");
  if (words.empty() || (words.front() != "fen" && words.front() != "startpos"))
    throw InputError("position needs startpos or fen");
  std::vector<Position> game{
      parse_position(words.front() == "fen" ? joined(std::span(words.begin() + 1, moves), " ")
                                            : "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")};
  for (const std::string& word : std::span(moves == words.end() ? moves : moves + 1, words.end()))
    game.push_back(game.back().after(parse_move(game.back(), word)));
  return game;
}

UciLimits read_uci_limits(std::span<const std::string> words, const Position& position) {
  const Color turn = position.turn();
  const auto number_after = [&](std::string_view name) -> std::optional<std::int64_t> {
    const auto found = std::ranges::find(words, name);
    if (words.end() - found < 2) return std::nullopt;
    const std::string& text = found[1];
    std::int64_t number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc())
      return std::nullopt;
    return std::clamp<std::int64_t>(number, 0, 1'000'000'000);
  };
  UciLimits limits{.time = std::nullopt,
                   .waits = std::ranges::count(words, "infinite") + std::ranges::count(words, "ponder") > 0};
  if (const auto fixed = number_after("movetime")) {
    limits.time.emplace(*fixed);
  } else if (const auto left = number_after(turn == White ? "wtime" : "btime")) {
    const std::int64_t moves = std::clamp<std::int64_t>(number_after("movestogo").value_or(20), 2, 20);
    limits.time.emplace(
        std::min(*left / 2, (*left / moves) + number_after(turn == White ? "winc" : "binc").value_or(0)));
  }
  const std::span<const std::string> listed(std::ranges::find(words, "searchmoves"), words.end());
  std::ranges::copy_if(position.legal_moves(), std::back_inserter(limits.only),
                       [&](Move move) { return std::ranges::count(listed, to_uci(move)) > 0; });
  return limits;
}

}  // namespace endlore
