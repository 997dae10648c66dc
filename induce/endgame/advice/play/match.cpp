#include "induce/endgame/advice/play/match.hpp"

#include <fmt/core.h>

#include <utility>

#include "solver/chess/notation/fen.hpp"

namespace endlore {

Game play_out(BookPlayer& player, Oracle& oracle, const Position& start, Moves limit) {
  const Value value = oracle.value(start);
  if (value.result() != Result::Win) {
    throw InputError(
        fmt::format("position {}: it is a {} for {}, and the side to move must have a win to play for",
                    cited(to_fen(start)), name_of(value.result()), name_of(start.turn())));
  }
  Game game{.line = {.start = start}, .optimal = value.moves()};
  std::vector<Position> history;
  Position position = start;
  const auto ends_with = [&](Move move) {
    const bool converts = position.is_conversion(move);
    game.line.moves.push_back(move);
    history.push_back(std::exchange(position, position.after(move)));
    return converts || position.is_checkmate();
  };
  while (game.outcome == Game::Abandoned && game.played < limit) {
    const BookPlayer::Choice choice = player.choose(position, history, {}, {});
    ++game.played.count;
    game.unproved.count += choice.basis <= BookPlayer::Choice::ProvedIfWon ? 0 : 1;
    const bool is_over = ends_with(choice.move);
    if (oracle.value(position).result() != Result::Loss) {
      game.outcome = Game::Spoilt;
    } else if (is_over || ends_with(rated_moves(oracle, position).front().move)) {
      game.outcome = Game::Won;
    }
  }
  return game;
}

}  // namespace endlore
