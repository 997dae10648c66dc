#include "induce/endgame/advice/play/match.hpp"

#include <fmt/core.h>

#include "solver/chess/dead_position.hpp"
#include "solver/chess/notation/fen.hpp"

namespace endlore {
namespace {

Move most_testing_move(Referee& referee, const Game& game) {
  const Position& position = game.position();
  return std::ranges::max(position.legal_moves(), {}, [&](Move move) {
    const Position after = position.after(move);
    const MoveList answers = after.legal_moves();
    const auto is_sound = [&](Move answer) { return referee.result(after.after(answer)) != Result::Win; };
    const auto settles = [&](Move answer) { return after.is_conversion(answer) && is_sound(answer); };
    return std::tuple(~referee.result(after), !cannot_be_lost(after, after.turn()),
                      std::ranges::none_of(answers, settles), -game.occurrences(after),
                      -std::ranges::count_if(answers, is_sound));
  });
}

}  // namespace

MatchGame hold_out(BookPlayer& player, Referee& referee, const Position& start, Moves limit,
                   bool applies_laws) {
  require_few_men(Material(start.board()), "advice");
  require_no_castling(start);
  if (referee.result(start) == Result::Loss)
    throw InputError(
        fmt::format("position {}: it is lost for {}, and the side to move must have a draw to hold",
                    cited(to_fen(start)), name_of(start.turn())));
  MatchGame match{.line = {.start = start}, .outcome = MatchGame::Held};
  Game game(start);
  const auto is_over = [&] {
    return cannot_be_lost(game.position(), start.turn()) || !game.position().has_legal_move() ||
           (applies_laws && game.end() != Game::None);
  };
  const auto play = [&](Move move) {
    match.line.moves.push_back(move);
    game.play(move);
  };
  while (match.played < limit && !is_over()) {
    const BookPlayer::Choice choice = player.choose(game, {}, {});
    ++match.played.count;
    match.unproved.count += choice.plan && choice.basis <= BookPlayer::Choice::LawMayDraw ? 0 : 1;
    play(choice.move);
    if (referee.result(game.position()) == Result::Win) {
      match.outcome = MatchGame::Spoilt;
      break;
    }
    if (!is_over()) play(most_testing_move(referee, game));
  }
  return match;
}

MatchGame play_out(BookPlayer& player, Referee& referee, const Position& start, Moves limit,
                   bool applies_laws) {
  require_few_men(Material(start.board()), "advice");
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
