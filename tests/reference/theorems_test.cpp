#include <doctest/doctest.h>

#include "induce/plans/theorems.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/query/census.hpp"

using namespace endlore;

namespace {

/// In every position, and for either side.
void check_theorems_of(const char* material) {
  struct Findings {
    std::uint64_t claims = 0;
    std::vector<std::string> false_ones;
  };
  const auto check = [](const Census::Part& part) {
    Findings found;
    part.for_each([&](const Position& position, Value value) {
      for (const Color side : colors) {
        const Result result = side == position.turn() ? value.result() : ~value.result();
        const bool wins = theorem_of_win(position, side).has_value();
        const bool holds = theorem_of_safety(position, side).has_value();
        found.claims += wins || holds ? 1 : 0;
        if ((wins && result != Result::Win) || (holds && result == Result::Loss))
          found.false_ones.push_back(to_fen(position));
      }
    });
    return found;
  };
  Tablebase tablebase({});
  std::uint64_t claims = 0;
  Census(tablebase, Domain(Material::parse(material)), Metric::Dtc)
      .scan("", check, [&](const Findings& found) {
        claims += found.claims;
        CHECK_MESSAGE(found.false_ones.empty(), found.false_ones.front());
        return found.false_ones.empty();
      });
  CHECK_MESSAGE(claims > 0, std::string(material));
}

}  // namespace

TEST_CASE("the theorems of plans are true of three and four men") {
  for (const char* material : {"KPK", "KQK", "KRK", "KPPK", "KQKP", "KQKQ"}) check_theorems_of(material);
}

TEST_CASE("a queen does not win where stalemate cannot be avoided") {
  for (const char* fen : {"QK6/PP1k4/8/8/8/8/8/8 w", "k7/P7/1KP5/Q7/8/8/8/8 w"})
    CHECK(!theorem_of_win(parse_position(fen), White).has_value());
}

// tests/slow runs it.
TEST_CASE("the theorems of plans are true of other four men and of five men" * doctest::skip()) {
  for (const char* material : {"KQPK", "KRPK", "KQKR", "KQKB", "KQKN"}) check_theorems_of(material);
  for (const char* material : {"KPPPK", "KQPPK", "KQKPP", "KQPKP", "KQQKP"}) check_theorems_of(material);
}
