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

/// Each example is the number whose bits are its answers.
class AllAnswers : public rules::Population {
 public:
  static constexpr std::size_t size = 12;

  explicit AllAnswers(std::vector<rules::Veto> planted) : planted_(std::move(planted)) {
    for (std::size_t test = 0; test < size; ++test) tests_.push_back({.subject = test});
  }

  static std::vector<Example> spared_by(const std::vector<rules::Veto>& vetoes) {
    std::vector<Example> spared;
    for (Example example = 0; example < 1U << size; ++example) {
      const auto holds = [&](rules::Literal one) {
        return ((example >> one.column) % 2 == 1) == one.is_positive;
      };
      if (std::ranges::none_of(vetoes,
                               [&](const rules::Veto& veto) { return std::ranges::all_of(veto, holds); }))
        spared.push_back(example);
    }
    return spared;
  }

  std::span<const rules::PricedTest> tests() const override { return tests_; }

  void describe(Example example, std::span<std::uint64_t> words, int place) const override {
    for (std::size_t test = 0; test < size; ++test) words[test] |= ((example >> test) & 1) << place;
  }

  std::vector<Example> counterexamples(const std::vector<rules::Veto>& vetoes,
                                       std::mt19937_64& random) const override {
    std::vector<Example> wrong;
    std::ranges::set_difference(spared_by(vetoes), allowed_, std::back_inserter(wrong));
    std::vector<Example> some;
    std::ranges::sample(wrong, std::back_inserter(some), 64, random);
    return some;
  }

 private:
  std::vector<rules::Veto> planted_;
  std::vector<Example> allowed_ = spared_by(planted_);
  std::vector<rules::PricedTest> tests_;
};

}  // namespace

TEST_CASE("the predecessors and successors of a set are those by the legal moves") {
  for (const char* name : {"KRK", "KPK", "KKP", "KBBK", "KQKR", "KRKP", "KPPK", "KPKP"}) {
    CAPTURE(name);
    const Material material = Material::parse(name);
    Space space(material, best_instruction_set());
    space.bar_double_steps([](const Position&) { return true; });
    std::mt19937_64 random(5);
    for (const Color side : colors) {
      // A set must hold all the spots of a position, or none.
      const auto is_target = [](const Position& position) {
        return (static_cast<std::uint64_t>(key_of(position)) * 0x9E3779B97F4A7C15) >> 60 == 0;
      };
      Region targets = space.empty();
      for_each_spot_in_order(space.legal(~side), [&](Spot spot) {
        put(targets, spot, is_target(Position::trusted(space.board_at(spot), ~side)));
      });
      Region found = space.empty();
      space.for_each_slice([&](std::size_t slice) {
        space.predecessors(side, targets, slice, &found[slice * space.slice_words()]);
      });
      const Region reached = space.successors(side, found);
      for (int round = 0; round < 2000; ++round) {
        const Position position = with_turn(material, side, random);
        const bool is_found = has(found, space.spot_of(position.board()));
        bool can_reach = false;
        for (const Move move : position.legal_moves()) {
          if (position.is_conversion(move)) continue;
          const Position after = position.after(move);
          can_reach = can_reach || (!after.setup().en_passant && is_target(after));
          if (is_found && !has(reached, space.spot_of(after.board()))) FAIL(to_fen(after));
        }
        if (is_found != can_reach) FAIL(to_fen(position));
      }
    }
  }
}

TEST_CASE("a pure rule spares no forbidden example, and finds a planted pattern with its exception") {
  const std::vector<rules::Veto> planted{{{3, true}}, {{7, false}}, {{1, true}, {9, false}}};
  const std::vector<AllAnswers::Example> allowed = AllAnswers::spared_by(planted);
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const auto rule = rules::learn_pure_rule(AllAnswers(planted),
                                             {.wanted = allowed, .thrift = 0.02, .rounds = 20, .seed = seed});
    CHECK(AllAnswers::spared_by(rule.value().vetoes) == allowed);
  }
}

TEST_CASE(
    "a diagram reads back from its own text, and fits where some reflection has its men in their zones") {
  CHECK(rc::check([](std::uint64_t seed) {
    std::mt19937_64 random(seed);
    const Material material = Material::parse(std::array{"KBNK", "KRKP"}[seed % 2]);
    const Position position = random_position(material, random);
    std::vector<Diagram::Place> places;
    for (const Piece man : material.pieces()) places.push_back({man, random() | random()});
    const Diagram diagram(material, Diagram(Views(material), places).text());
    bool fits = false;
    for (int number = 0; number < reflections_of(position.board()); ++number) {
      const Board image = reflection(position, number).board();
      fits = fits || std::ranges::all_of(places, [&](const Diagram::Place& one) {
               return (image.men(one.man) & one.zone) != 0;
             });
    }
    RC_ASSERT(diagram.fits(position.board()) == fits);
    for (const auto& [man, zone] : diagram.places_on(position.board()))
      RC_ASSERT((position.board().men(man) & zone) != Bitboard{0});
  }));
}

TEST_CASE("looking ahead from one position gives the plan that was worked out for all") {
  for (const char* name : {"KQK-advice", "KRK-advice", "KPK-advice", TEST_DATA "/advice/KRK-squeeze.json",
                           TEST_DATA "/advice/KRK-boxes.json", TEST_DATA "/advice/KRK-measure.json"})
    check_search_against_policy(load_book(name), 150);
}

TEST_CASE("a search that is cut short says so, and leaves no false memory") {
  const EndingBook book = load_book("KRK-advice");
  const Position position = parse_position("8/8/8/4k3/8/8/8/R3K3 w");
  const std::unique_ptr<ForcingSearch> search = ForcingSearch::of(book);
  CHECK_FALSE(search->try_for(position, {[] { return true; }}).is_finished);
  CHECK(search->plan_for(position) == ForcingSearch::of(book)->plan_for(position));
}

TEST_CASE("shipped books are written back as they were read") {
  for (const auto& [name, json] : shipped_books())
    CHECK_MESSAGE(to_json(std::get<EndingBook>(parse_any_book(json))) == json, std::string(name));
}
