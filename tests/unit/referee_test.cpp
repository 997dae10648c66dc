#include <doctest/doctest.h>

#include "explain/tutor/commentary.hpp"
#include "solver/probe/prober.hpp"
#include "tests/support/positions.hpp"

using namespace endlore;
using namespace endlore::testing;

namespace {

Game game_from(const char* fen, const char* moves = "") {
  return Game(parse_line(parse_position(fen), moves));
}

Position with_counter(const Position& position, int plies) {
  Setup setup = position.setup();
  setup.halfmove_clock = plies;
  std::vector<std::string> notes;
  return Position::validated(setup, notes);
}

/// Both sides make a move and take it back, so many times. The moves are good ones, so that the win has to
/// pass what has stood twice.
Game with_shuffles(Game game, Oracle& oracle, int shuffles, std::mt19937_64& random) {
  const auto back = [](Move move) { return Move{move.to, move.from, move.kind, move.arrives}; };
  const auto try_move = [](Game& one, Move move) {
    const bool can = std::ranges::count(one.position().legal_moves(), move) > 0 &&
                     !one.position().is_zeroing(move) && one.after(move).end() == Game::None;
    if (can) one.play(move);
    return can;
  };
  const auto good_move = [&](const Game& one) {
    const std::vector<RatedMove> moves = rated_moves(oracle, one.position());
    return moves[random() % std::min<std::size_t>(3, moves.size())].move;
  };
  for (; shuffles > 0; --shuffles) {
    Game next = game;
    const Move ours = good_move(next);
    if (!try_move(next, ours)) continue;
    const Move theirs = good_move(next);
    if (!try_move(next, theirs) || !try_move(next, back(ours)) || !try_move(next, back(theirs))) continue;
    game = next;
    if (try_move(next, ours) && try_move(next, theirs)) game = next;
  }
  return game;
}

/// By the laws as they are written: every line is played out until the count restarts.
bool wins_by_the_laws(const Game& game, Color side, Oracle& oracle) {
  const Position& position = game.position();
  const bool is_ours = position.turn() == side;
  if (game.end() != Game::None) return game.end() == Game::Checkmate && !is_ours;
  if (oracle.value(position).result() != (is_ours ? Result::Win : Result::Loss)) return false;
  if (position.setup().halfmove_clock == 0) return true;
  const auto wins = [&](Move move) { return wins_by_the_laws(game.after(move), side, oracle); };
  return is_ours ? std::ranges::any_of(position.legal_moves(), wins)
                 : std::ranges::all_of(position.legal_moves(), wins);
}

}  // namespace

TEST_CASE("a game ends by the laws") {
  const char* const rook = "8/8/8/4k3/8/8/8/R3K3 w";
  CHECK(game_from(rook, "Ra2 Kd5 Ra1 Ke5 Ra2 Kd5 Ra1").end() == Game::None);
  CHECK(game_from(rook, "1. Ra2 Kd5 2.Ra1 Ke5, Ra2 Kd5 Ra1 Ke5").end() == Game::Repetition);
  CHECK(game_from("8/8/8/4k3/8/8/8/R3K3 w Q", "Ra2 Kd5 Ra1 Ke5 Ra2 Kd5 Ra1 Ke5").end() == Game::None);
  CHECK(game_from("3k4/8/3K4/8/8/8/8/R7 w - - 99 90", "Ra8").end() == Game::Checkmate);
  const Game late = game_from("3k4/8/3K4/8/8/8/8/R7 w - - 99 90", "Ra7");
  CHECK(late.end() == Game::FiftyMoves);
  CHECK(late.waiving_fifty_moves().end() == Game::None);
}

TEST_CASE("near the limit, the ruling on each move is what playing out every line gives") {
  Tablebase tablebase({});
  Referee referee(tablebase);
  Prober prober(tablebase, Metric::Dtz);
  std::mt19937_64 random(15);
  std::map<Law, int> laws;
  for (int round = 0; round < 36;) {
    const Position start =
        random_position(Material::parse(std::array{"KRK", "KPK", "KQKP"}.at(round % 3)), random);
    const Value value = prober.value(start);
    if (value.result() != Result::Win || value.plies().count < 3 || value.plies().count > 5) continue;
    const Game trial = with_shuffles(Game(start), prober, 1, random = std::mt19937_64(++round));
    const int played = static_cast<int>(trial.positions().size()) - 1;
    const Game game =
        with_shuffles(Game(with_counter(start, 95 - played)), prober, 1, random = std::mt19937_64(round));
    const Ruling ruling = ruling_on(referee, game);
    CAPTURE(to_fen(game.position()));
    CHECK((ruling.result == Result::Win) == wins_by_the_laws(game, start.turn(), prober));
    if (!ruling.game.counts_fifty_moves()) continue;
    for (const RuledMove& move : ruling.moves) {
      CHECK((move.outcome == Result::Win) == wins_by_the_laws(game.after(move.move), start.turn(), prober));
      ++laws[move.law];
    }
  }
  CHECK(laws[Law::FiftyMoves] > 20);
  CHECK(laws[Law::Repetition] > 5);
}

TEST_CASE("from a win with any counter and history, obeying the hints ends in mate") {
  Tablebase tablebase({});
  Referee referee(tablebase);
  Prober prober(tablebase, Metric::Dtz);
  Bookshelf books(std::vector<EndingBook>{});
  std::mt19937_64 random(16);
  int games = 0;
  for (const char* name : {"KRK", "KQK", "KPK", "KRPK", "KPKP", "KPKR", "KQKR", "KBBK"}) {
    for (int round = 0; round < 8;) {
      const Position start = random_position(Material::parse(name), random);
      const Value value = prober.value(start);
      if (value.result() != Result::Win) continue;
      ++round;
      const int counter =
          std::max(0, 88 - value.plies().count - static_cast<int>(random() % 3 == 0 ? random() % 80 : 0));
      Game game = with_shuffles(Game(with_counter(start, counter)), prober, 3, random);
      if (ruling_on(referee, game).result != Result::Win) continue;
      CAPTURE(to_fen(start));
      ++games;
      while (game.end() == Game::None) {
        const Case one(referee, game, Metric::Dtm, books);
        REQUIRE(one.result == (one.mover() == start.turn() ? Result::Win : Result::Loss));
        // The defender heads for what has stood before, and otherwise plays at random or at his best.
        const auto seen = [&](const RuledMove& move) {
          return game.occurrences(one.position().after(move.move));
        };
        const RuledMove& familiar = *std::ranges::max_element(one.moves, {}, seen);
        game.play(one.mover() == start.turn() ? one.best()
                  : seen(familiar) > 0        ? familiar.move
                  : random() % 4 == 0         ? one.moves[random() % one.moves.size()].move
                                              : one.best());
      }
      CHECK(game.end() == Game::Checkmate);
    }
  }
  CHECK(games > 30);
}
