#include <doctest/doctest.h>

#include "explain/moves/explainer.hpp"
#include "explain/moves/tactics.hpp"
#include "induce/endgame/advice/model/judge.hpp"
#include "induce/endgame/book/library.hpp"
#include "solver/search/mate.hpp"
#include "tests/fuzz/readers.hpp"
#include "tests/support/files.hpp"
#include "tests/support/positions.hpp"

using namespace endlore;
using namespace endlore::testing;

namespace {

/// The winner mates soonest, and the loser keeps to a loss.
void check_line(const ShownLine& shown, Oracle& oracle) {
  Position position = shown.line.start;
  for (const Move move : shown.line.moves) {
    REQUIRE(std::ranges::count(position.legal_moves(), move) == 1);
    const Result result = oracle.value(position).result();
    if (shown.claim != ShownLine::BestPlay || position != shown.line.start)
      CHECK(rate(oracle, position, move).value.result() == result);
    if (shown.claim == ShownLine::BestPlay && position != shown.line.start && result == Result::Win)
      CHECK(rate(oracle, position, move).value == oracle.value(position));
    position = position.after(move);
  }
  if (Material(position.board()) != Material(shown.line.start.board()) || shown.claim == ShownLine::Holding)
    return;
  if (shown.claim == ShownLine::BestPlay) {
    CHECK((position.is_checkmate() || oracle.value(position) == Value::draw()));
    return;
  }
  const Position end = shown.line.start.turn() == White ? position : position.with_colors_swapped();
  const EndingBook advice = shipped_book(Material(end.board()), Target::Advice).value();
  CHECK(Judge(advice).goal_of(end) <= shown.goal);
}

/// What the text says that a move does to the material must be so in the table.
void check_effects(const Position& position, Move move, Oracle& oracle) {
  const Position after = position.after(move);
  for (const Effect& effect : effects_of(position, move).list) {
    const std::string phrase = effect.phrase();
    CAPTURE(phrase);
    if (phrase == "mates") CHECK(oracle.value(after) == Value::loss({0}));
    if (phrase.starts_with("stalemates")) CHECK(oracle.value(after) == Value::draw());
    if (phrase.ends_with("check") || phrase.starts_with("skewers")) CHECK(after.in_check());
    if (phrase.ends_with("out of attack")) CHECK(after.board().attackers(after.turn(), move.to) == 0);
    if (!phrase.starts_with("wins")) continue;
    for (const Move reply : after.legal_moves())
      CHECK(!after.after(reply).legal_moves(after.after(reply).board().occupied()).empty());
  }
}

/// With no cleverness at all.
bool has_mate(const Position& position, int moves);

bool is_key(const Position& position, Move move, int moves) {
  const Position after = position.after(move);
  if (!after.has_legal_move()) return after.in_check();
  return moves > 1 && std::ranges::all_of(after.legal_moves(), [&](Move reply) {
           return has_mate(after.after(reply), moves - 1);
         });
}

bool has_mate(const Position& position, int moves) {
  return std::ranges::any_of(position.legal_moves(),
                             [&](Move move) { return is_key(position, move, moves); });
}

}  // namespace

TEST_CASE("every line of an explanation is legal and does what it says, and the verdict follows the table") {
  Tablebase tablebase({});
  Referee referee(tablebase);
  Explainer explainer(referee);
  Prober prober(tablebase, Metric::Dtm);
  std::mt19937_64 random(6);
  std::set<Verdict> verdicts;
  int forcing_lines = 0;
  for (const char* name : {"KPK", "KRK", "KQK", "KPKR", "KQKR", "KBNK", "KRKN", "KPKP", "KBPK", "KNKP"}) {
    for (int round = 0; round < 24; ++round) {
      const Position drawn = random_position(Material::parse(name), random);
      const Position position = round % 2 == 0 ? drawn : drawn.with_colors_swapped();
      const MoveList moves = position.legal_moves();
      if (moves.empty()) continue;
      const Move move = moves[random() % moves.size()];
      CAPTURE(to_fen(position));
      CAPTURE(to_san(position, move));
      const Explanation explanation = explainer.explain(Game(position), move);
      const Value value = rate(prober, position, move).value;
      if (value == prober.value(position)) CHECK(explanation.verdict == Verdict::Optimal);
      if (explanation.verdict == Verdict::Optimal && value != prober.value(position) &&
          move != explanation.best)
        CHECK(rate(referee.oracle_for(position), position, move).value == referee.value(position));
      CHECK((explanation.verdict == Verdict::Incorrect) ==
            (value.result() != prober.value(position).result()));
      verdicts.insert(explanation.verdict.value());
      for (const ShownLine& shown : explanation.lines) {
        check_line(shown, prober);
        forcing_lines += shown.claim == ShownLine::Forcing ? 1 : 0;
      }
      for (const Move any : moves) check_effects(position, any, prober);
    }
  }
  CHECK(verdicts.size() == 4);
  CHECK(forcing_lines > 10);
}

TEST_CASE("the full search finds the mates of the tables, with all their keys") {
  Tablebase tablebase({});
  Prober prober(tablebase, Metric::Dtm);
  std::mt19937_64 random(3);
  int mates = 0;
  for (int round = 0; round < 600; ++round) {
    const Position position = random_position(Material::parse(round % 2 == 0 ? "KQK" : "KPK"), random);
    CAPTURE(to_fen(position));
    const Value value = prober.value(position);
    const MateResult found = find_shortest_mate(position, {.most_moves = 3});
    const bool is_mate = value.result() == Result::Win && value.moves().count <= 3;
    REQUIRE(found.status == (is_mate ? MateResult::Found : MateResult::None));
    if (!is_mate) continue;
    ++mates;
    CHECK(found.moves() == value.moves().count);
    CHECK(Line{position, found.line}.end().is_checkmate());
    CHECK(std::ssize(found.keys) ==
          std::ranges::count(rated_moves(prober, position), value, &RatedMove::value));
  }
  CHECK(mates > 10);
}

TEST_CASE("in middlegames each search agrees with plain minimax") {
  int mates = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const Position position = random_middlegame(seed);
    CAPTURE(to_fen(position));
    const bool is_mate = has_mate(position, 2);
    mates += is_mate ? 1 : 0;
    CHECK(mating_move(position).has_value() == has_mate(position, 1));
    CHECK((find_shortest_mate(position, {.most_moves = 2}).status == MateResult::Found) == is_mate);
    for (const Mater version : {Mater::ChecksOnly, Mater::WithThreats}) {
      const MateResult found = find_mate_as_mater(position, version, {.most_moves = 2});
      if (found.status != MateResult::Found) continue;
      CHECK(is_key(position, found.keys.front(), found.moves()));
      CHECK(Line{position, found.line}.end().is_checkmate());
    }
  }
  CHECK(mates > 10);
}

TEST_CASE("the readers refuse damaged text, or read what they can write back") {
  std::mt19937_64 random(9);
  for (const char* name : {"game.pgn", "record.epd", "address.txt"}) {
    const std::string seed = bytes_of(std::string(TEST_DATA "/../fuzz/seeds/") + name);
    for (int round = 0; round < 1500; ++round) {
      std::vector<std::uint8_t> bytes(seed.begin(), seed.end());
      for (int change = 0; change < round % 4; ++change)
        bytes[random() % bytes.size()] = seed[random() % seed.size()];
      CHECK_NOTHROW(LLVMFuzzerTestOneInput(bytes.data(), bytes.size()));
    }
  }
}
