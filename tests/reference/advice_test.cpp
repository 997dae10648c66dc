#include "tests/support/advice.hpp"

#include "induce/endgame/advice/proof/proof.hpp"
#include "induce/endgame/book/library.hpp"
#include "solver/probe/prober.hpp"
#include "tests/support/refusal.hpp"

using namespace endlore;
using namespace endlore::testing;

namespace {

/// One more goal, which every position meets, leaves the play in won positions as it was.
EndingBook covering_everything() {
  Advice advice = *load_book("KPK-advice").advice();
  advice.goals.push_back({.better = {"ANYTHING", "", {.kind = rules::Body::All}}});
  return {advice, {}};
}

void tell_nobody(std::string_view /*task*/, double /*share*/) {}

}  // namespace

TEST_CASE("advice is handed over only to advice that covers nothing but wins") {
  Tablebase tablebase({});
  const Proof proof = prove(*Policy::of(covering_everything(), tell_nobody), tablebase);
  CHECK((!proof.refutation && proof.record.is_complete()));
  REQUIRE(proof.not_won);
  CHECK(Prober(tablebase, Metric::Dtc).value(*proof.not_won) == Value::draw());

  Advice before = blank_advice(Material::parse("KPKN"), White);
  before.sequels = {{Material::parse("KPK"), std::make_shared<const EndingBook>(covering_everything())}};
  check_refused<InputError>("covers a position that is not won",
                            [&] { prove(*Policy::of({before, {}}, tell_nobody), tablebase); });
}

TEST_CASE("with pawns on both sides, the proof and the look-ahead agree about en passant") {
  Tablebase tablebase({});
  Advice advice = blank_advice(Material::parse("KPKP"), White);
  advice.lookahead = 3;
  advice.sequels = {{Material::parse("KPK")}};
  const std::unique_ptr<Policy> policy = Policy::of({advice, {}}, tell_nobody);
  const std::unique_ptr<ForcingSearch> search = ForcingSearch::of({advice, {}});
  const Proof proof = prove(*policy, tablebase);
  CHECK((!proof.refutation && !proof.not_won));
  std::mt19937_64 random(3);
  const Diagram double_step_is_near(advice.material, "P=c5, p=b7");
  for (int tried = 0; tried < 300;) {
    const Position position = with_turn(advice.material, White, random);
    if (!double_step_is_near.fits(position.board())) continue;
    ++tried;
    CHECK_MESSAGE(search->plan_for(position) == policy->plan_for(position), to_fen(position));
  }
}

TEST_CASE("with four men, looking ahead gives the plan that was proved") {
  for (const char* name : {"KBBK-advice", "KBNK-advice"}) check_search_against_policy(load_book(name), 150);
}

TEST_CASE("in a defence too, looking ahead gives the plan that was proved") {
  for (const char* name : {"KPK-defence", "KRKN-defence"}) check_search_against_policy(load_book(name), 300);
}

// tests/slow runs it.
TEST_CASE("with five men or a long look-ahead, looking ahead gives the plan that was proved" *
          doctest::skip()) {
  for (const char* name : {"KQKR-advice", "KPKR-advice", "KBBKN-advice"})
    check_search_against_policy(load_book(name), 60);
}
