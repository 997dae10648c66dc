#include <doctest/doctest.h>

#include "attributes/pattern.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/probe/prober.hpp"
#include "solver/query/critical.hpp"
#include "solver/query/zone.hpp"

using namespace endlore;

TEST_CASE("the critical positions of a census are those that pass the test one by one") {
  Tablebase tablebase({});
  for (const auto& [name, where] :
       {std::pair("KKP", ""), {"KRKN", "kings_distance=2"}, {"KPKP", "wp_steps=3,bp_steps=4"}}) {
    const Domain whole = Domain::parse(name);
    const Census census(tablebase, Pattern(Vocabulary(whole), where).narrowed(whole), Metric::Dtc);
    const CriticalPositions critical(census);
    Prober prober(tablebase, Metric::Dtc);
    std::uint64_t all = 0;
    std::uint64_t seen = 0;
    const auto is_sampled = [&](bool is_listed) {
      all += is_listed ? 1 : 0;
      return ++seen % 37 == 0;
    };
    for (std::size_t part = 0; part < census.parts(); ++part) {
      critical.for_each_in(census.part(part), is_sampled,
                           [&](const Position& position, Value, bool is_listed) {
                             if (is_listed != is_critical(prober, position)) FAIL(to_fen(position));
                           });
    }
    CHECK(all > 0);
    CHECK(all == critical.size());
  }
}
