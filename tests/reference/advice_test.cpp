#include "tests/support/advice.hpp"

#include "induce/endgame/advice/proof/proof.hpp"
#include "solver/probe/prober.hpp"
#include "tests/support/refusal.hpp"

using namespace endlore;
using namespace endlore::testing;

namespace {

/// One more goal, which every position meets, leaves the play in won positions as it was.
EndingBook covering_everything(Material material) {
  Advice advice = *shipped_advice(material).advice();
  if (material == Material::parse("KPK"))
    advice.goals.push_back({.better = {"ANYTHING", "", {.kind = rules::Body::All}}});
  return {advice, {}};
}

void tell_nobody(std::string_view /*task*/, double /*share*/) {}

}  // namespace

TEST_CASE("advice is handed over only to advice that covers nothing but wins") {
  Tablebase tablebase({});
  Policy greedy(covering_everything(Material::parse("KPK")), tell_nobody);
  const Proof proof = prove(greedy, tablebase);
  CHECK((!proof.refutation && proof.record.is_complete()));
  REQUIRE(proof.not_won);
  CHECK(Prober(tablebase, Metric::Dtc).value(*proof.not_won) == Value::draw());

  Advice before = blank_advice(Material::parse("KPKN"), White);
  before.next_endings = {Material::parse("KPK")};
  Policy trusting({before, {}}, tell_nobody, covering_everything);
  check_refused<EnvironmentError>("KPK covers a position that is not won",
                                  [&] { prove(trusting, tablebase); });
}

TEST_CASE("with four men, looking ahead gives the plan that was proved") {
  for (const char* name : {"KBBK-advice", "KQKR-advice"}) check_search_against_policy(load_book(name), 150);
}

// tests/slow runs it.
TEST_CASE("with five men, looking ahead gives the plan that was proved" * doctest::skip()) {
  check_search_against_policy(load_book("KBBKN-advice"), 60);
}
