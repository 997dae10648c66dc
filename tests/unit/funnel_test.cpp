#include "solver/query/funnel.hpp"

#include <doctest/doctest.h>

#include <set>

#include "attributes/pattern.hpp"
#include "solver/probe/prober.hpp"

using namespace endlore;

namespace {

constexpr Moves from{15};
constexpr Moves down_to{10};

/// Follows every optimal line from the deepest rook endings by plain recursion.
struct PlainLines {
  struct Meets {
    bool always = false;
    bool if_loser_wishes = false;
    bool ever = false;
    double share = 0;
  };

  PlainLines() {
    select(tablebase, Domain(material), Metric::Dtc,
           {.turn = White, .result = Result::Win, .least_moves = from}, [&](const Position& position, Value) {
             starts.push_back(position);
             return true;
           });
  }

  /// Empty at the end of a line.
  std::vector<Position> after(const Position& position) {
    const Value value = prober.value(position);
    std::vector<Position> reached;
    if (position.turn() == Black && value.moves() <= down_to) return reached;
    for (const RatedMove& rated : rated_moves(prober, position)) {
      if (rated.value == value) reached.push_back(position.after(rated.move));
    }
    return reached;
  }

  Meets meets(const Position& position, const Pattern& pattern) {
    if (pattern.matches(position)) return {true, true, true, 1};
    if (const auto found = known.find(key_of(position)); found != known.end()) return found->second;
    const std::vector<Position> reached = after(position);
    Meets all{.always = !reached.empty(), .if_loser_wishes = position.turn() == White};
    for (const Position& next : reached) {
      const Meets one = meets(next, pattern);
      all.always &= one.always;
      all.ever |= one.ever;
      all.share += one.share / static_cast<double>(reached.size());
      all.if_loser_wishes = position.turn() == White ? all.if_loser_wishes && one.if_loser_wishes
                                                     : all.if_loser_wishes || one.if_loser_wishes;
    }
    return known[key_of(position)] = all;
  }

  Material material = Material::parse("KRK");
  Tablebase tablebase{{}};
  Prober prober{tablebase, Metric::Dtc};
  std::vector<Position> starts;
  std::map<PositionKey, Meets> known;
};

}  // namespace

TEST_CASE_FIXTURE(PlainLines, "the gates are the ends of all optimal lines") {
  std::set<PositionKey> seen;
  std::set<PositionKey> ends;
  for (std::vector<Position> waiting = starts; !waiting.empty();) {
    const Position position = waiting.back();
    waiting.pop_back();
    if (!seen.insert(key_of(position)).second) continue;
    const std::vector<Position> reached = after(position);
    if (reached.empty()) ends.insert(key_of(position));
    waiting.insert(waiting.end(), reached.begin(), reached.end());
  }

  const Funnel funnel = funnel_of(OptimalPlay(tablebase, {material, White, from, down_to}));
  std::set<PositionKey> gates;
  double share = 0;
  for (const Passage& gate : funnel.gates) {
    gates.insert(gate.position);
    share += gate.share;
  }
  CHECK(funnel.starts == starts.size());
  CHECK((gates == ends));
  CHECK(share == doctest::Approx(1));
}

TEST_CASE_FIXTURE(PlainLines, "a pattern is met as often as plain recursion finds") {
  const Pattern pattern(Vocabulary(material), "opposition=black");
  Encounters::Row expected;
  double share = 0;
  for (const Position& start : starts) {
    const Meets found = meets(start, pattern);
    expected.in_every_line += found.always ? 1 : 0;
    expected.if_loser_wishes += found.if_loser_wishes ? 1 : 0;
    expected.in_some_line += found.ever ? 1 : 0;
    share += found.share / static_cast<double>(starts.size());
  }
  REQUIRE(expected.in_every_line < expected.if_loser_wishes);
  REQUIRE(expected.if_loser_wishes < expected.in_some_line);

  const Encounters found = encounters_with(OptimalPlay(tablebase, {material, White, from, down_to}),
                                           std::bind_front(&Pattern::matches, &pattern));
  const auto total = [&](std::uint64_t Encounters::Row::* column) {
    return found.by_depth.at({15}).*column + found.by_depth.at({16}).*column;
  };
  CHECK(total(&Encounters::Row::in_every_line) == expected.in_every_line);
  CHECK(total(&Encounters::Row::if_loser_wishes) == expected.if_loser_wishes);
  CHECK(total(&Encounters::Row::in_some_line) == expected.in_some_line);
  CHECK(found.share == doctest::Approx(share));

  Position position = found.avoiding_start.value();
  for (const Move move : found.avoiding_line) {
    CHECK(rate(prober, position, move).value == prober.value(position));
    position = position.after(move);
    CHECK_FALSE(pattern.matches(position));
  }
  CHECK(after(position).empty());
}
