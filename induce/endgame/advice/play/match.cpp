#include "induce/endgame/advice/play/match.hpp"

#include <fmt/core.h>

#include "solver/chess/notation/fen.hpp"

namespace endlore {

MatchGame play_out(BookPlayer& player, Referee& referee, const Position& start, Moves limit,
                   bool applies_laws) {
  require_solvable(Material(start.board()));
  if (!referee.can_judge(start)) require_no_castling(start);
  Game game = applies_laws ? Game(start) : Game(start).waiving_fifty_moves();
  const auto ruling = [&] {
    return ruling_on(referee, applies_laws ? game : Game(game.position()).waiving_fifty_moves(), Metric::Dtc);
  };
  const Ruling opening = ruling();
  if (opening.result != Result::Win) {
    throw InputError(
        fmt::format("position {}: it is a {} for {}{}, and the side to move must have a win to play for",
                    cited(to_fen(start)), name_of(opening.result), name_of(start.turn()),
                    opening.law == Law::None ? "" : " by the fifty-move rule"));
  }
  MatchGame match{.line = {.start = start}, .optimal = opening.pace.moves()};
  const auto ends_with = [&](Move move) {
    const bool converts = game.position().is_conversion(move);
    match.line.moves.push_back(move);
    game.play(move);
    return converts || game.position().is_checkmate();
  };
  while (match.outcome == MatchGame::Abandoned && match.played < limit) {
    const BookPlayer::Choice choice = player.choose(game, {}, {});
    ++match.played.count;
    match.unproved.count += choice.plan && choice.basis <= BookPlayer::Choice::LawMayDraw ? 0 : 1;
    const bool is_over = ends_with(choice.move);
    const Ruling defence = ruling();
    if (defence.result != Result::Loss) {
      match.outcome = MatchGame::Spoilt;
      match.law = defence.value.result() == Result::Loss ? defence.law : Law::None;
    } else if (is_over || ends_with(defence.best())) {
      match.outcome = MatchGame::Won;
    }
  }
  return match;
}

}  // namespace endlore
