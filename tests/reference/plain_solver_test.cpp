#include "tests/support/plain_solver.hpp"

#include <doctest/doctest.h>

using namespace endlore;

TEST_CASE("four men with a piece on each side agree with the plain solver") {
  Tablebase tablebase({});
  testing::check_against_plain_solver(tablebase, Material::parse("KNKR"), Metric::Dtm);
}

TEST_CASE("identical men agree with the plain solver") {
  Tablebase tablebase({});
  testing::check_against_plain_solver(tablebase, Material::parse("KBBK"), Metric::Dtc);
}

TEST_CASE("pawns on both sides, with en passant, agree with the plain solver") {
  Tablebase tablebase({});
  testing::check_against_plain_solver(tablebase, Material::parse("KPKP"), Metric::Dtc);
}
