#include <doctest/doctest.h>
#include <rapidcheck.h>

#include "induce/endgame/advice/play/forcing_search.hpp"
#include "induce/endgame/advice/proof/policy.hpp"
#include "induce/endgame/book/library.hpp"
#include "induce/rules/search/pure_rule.hpp"
#include "solver/retro/sets/space.hpp"
#include "tests/support/advice.hpp"
#include "tests/support/positions.hpp"

using namespace endlore;
using namespace endlore::testing;

namespace {

rules::TestMatrix random_columns(std::size_t features, std::mt19937_64& random) {
  constexpr std::size_t words = 200;
  std::vector<rules::Test> tests(features);
  for (std::size_t feature = 0; feature < features; ++feature) tests[feature].feature = feature;
  rules::TestMatrix matrix(std::vector<rules::Feature>(features), tests, 64 * words,
                           rules::TestMatrix::ForLookingUp);
  for (std::size_t column = 0; column < features; ++column) {
    for (std::size_t word = 0; word < words; ++word) matrix.set(column, word, random());
  }
  return matrix;
}

}  // namespace

TEST_CASE("the predecessors of a set are the positions with a legal move into it") {
  for (const char* name : {"KRK", "KPK", "KKP", "KBBK", "KQKR", "KRKP", "KPPK"}) {
    CAPTURE(name);
    const Material material = Material::parse(name);
    const Space space(material, best_instruction_set());
    std::mt19937_64 random(5);
    for (const Color side : colors) {
      // A set must hold all the spots of a position, or none.
      const auto is_target = [](const Position& position) {
        return (static_cast<std::uint64_t>(key_of(position)) * 0x9E3779B97F4A7C15) >> 60 == 0;
      };
      Region targets = space.empty();
      for (Spot spot = 0; spot < 64 * space.words(); ++spot) {
        if (has(space.legal(~side), spot))
          put(targets, spot, is_target(Position::trusted(space.board_at(spot), ~side)));
      }
      Region found;
      space.predecessors(side, targets, found);
      for (int round = 0; round < 2000; ++round) {
        const Position position = with_turn(material, side, random);
        const bool can_reach = std::ranges::any_of(position.legal_moves(), [&](Move move) {
          return !position.is_conversion(move) && is_target(position.after(move));
        });
        if (has(found, space.spot_of(position.board())) != can_reach) FAIL(to_fen(position));
      }
    }
  }
}

TEST_CASE("a pure rule spares no forbidden example, and finds a planted pattern with its exception") {
  CHECK(rc::check([](std::uint64_t seed) {
    std::mt19937_64 random(seed);
    const rules::TestMatrix columns = random_columns(12, random);
    const std::vector<rules::Prices> prices(12, {1, 1});
    const rules::PureRule planted{.vetoes = {{{3, true}}, {{7, false}}, {{1, true}, {9, false}}}};
    const rules::BitColumn allowed = rules::cover_of(columns, planted);
    rules::BitColumn forbidden;
    std::vector<std::uint32_t> wanted;
    for (const std::uint64_t word : allowed) {
      if (word != 0)
        wanted.push_back(static_cast<std::uint32_t>((64 * forbidden.size()) + std::countr_zero(word)));
      forbidden.push_back(~word);
    }
    const auto rule = rules::learn_pure_rule(columns, {.prices = prices,
                                                       .wanted = wanted,
                                                       .forbidden = forbidden,
                                                       .thrift = 0.02,
                                                       .rounds = 40,
                                                       .seed = seed});
    RC_ASSERT(rule.has_value());
    RC_ASSERT(rules::cover_of(columns, rule.value()) == allowed);
  }));
}

TEST_CASE("looking ahead from one position gives the plan that was worked out for all") {
  for (const char* name : {"KQK-advice", "KRK-advice", "KPK-advice", TEST_DATA "/advice/KRK-squeeze.json",
                           TEST_DATA "/advice/KRK-boxes.json"})
    check_search_against_policy(load_book(name), 150);
}

TEST_CASE("a search that is cut short says so, and leaves no false memory") {
  const EndingBook book = load_book("KRK-advice");
  const Position position = parse_position("8/8/8/4k3/8/8/8/R3K3 w");
  ForcingSearch search(book);
  CHECK_FALSE(search.try_for(position, {[] { return true; }}).is_finished);
  CHECK(search.plan_for(position) == ForcingSearch(book).plan_for(position));
}

TEST_CASE("shipped books are written back as they were read") {
  for (const auto& [name, json] : shipped_books())
    CHECK_MESSAGE(to_json(std::get<EndingBook>(parse_any_book(json))) == json, std::string(name));
}
