#include <doctest/doctest.h>

#include "attributes/derived/formula_notation.hpp"
#include "induce/derive/induction_step.hpp"
#include "solver/base/text_file.hpp"

using namespace endlore;

TEST_CASE("the induction step proves the square, and refutes what claims more") {
  const Cookbook cookbook = parse_cookbook(bytes_of(TEST_DATA "/plans.json", 1000));
  const IntegerSets sets(cookbook.material);
  const SymbolicRules rules(sets);
  const PlannedGame game(sets, rules, cookbook.recipes.front(), {});
  const auto gaps_of = [&](const std::string& text) {
    return gaps_in(game, parse_formula(text, cookbook.material));
  };
  const std::string square = "moves(k,queening(P)) > togo(P) + turn(k), moves(K,path(P)) > 0";
  CHECK(gaps_of(square).empty());
  CHECK(!gaps_of("moves(k,queening(P)) > togo(P), moves(K,path(P)) > 0").empty());
  CHECK(!gaps_of("moves(k,queening(P)) > togo(P) + turn(k)").empty());
  const std::vector<Coordinates> far_off = gaps_of(square + "; togo(P) > 40");
  REQUIRE(!far_off.empty());
  CHECK(far_off.front()[LastRank] > 40);
}

TEST_CASE("a formula is written as it is read, and turns with the colours") {
  const Material men = Material::parse("KPKP");
  const Formula formula = parse_formula("2 + togo(p) < moves(K, queening(p)) - turn(K); side(P) = 1", men);
  CHECK(notation_of(formula) == "moves(K,queening(p)) >= togo(p) + turn(K) + 3; side(P) >= 1, side(P) <= 1");
  CHECK(parse_formula(notation_of(formula), men).cases == formula.cases);
  CHECK(notation_of(formula.with_colors_swapped()).starts_with("moves(k,queening(P)) >= togo(P) + turn(k)"));
}
