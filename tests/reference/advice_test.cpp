#include "tests/support/advice.hpp"

using namespace endlore;
using namespace endlore::testing;

TEST_CASE("with four men, looking ahead gives the plan that was proved") {
  for (const char* name : {"KBBK-advice", "KQKR-advice"}) check_search_against_policy(load_book(name), 150);
}

// tests/slow runs it.
TEST_CASE("with five men, looking ahead gives the plan that was proved" * doctest::skip()) {
  check_search_against_policy(load_book("KBBKN-advice"), 60);
}
