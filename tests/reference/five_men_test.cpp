#include <doctest/doctest.h>
#include <tbb/task_arena.h>

#include "solver/probe/prober.hpp"
#include "tests/support/files.hpp"
#include "tests/support/positions.hpp"

using namespace endlore;
using namespace endlore::testing;

// Only five men have folded slices. tests/slow checks every position of some endings.
TEST_CASE("with identical men, sampled values follow from those one move on") {
  Tablebase tablebase({});
  Prober prober(tablebase, Metric::Dtc);
  std::mt19937_64 random(1851);
  for (const char* name : {"KBBKN", "KRRKB", "KQQKR", "KNNNK"}) {
    for (int sample = 0; sample < 200; ++sample) {
      const Position position = random_position(Material::parse(name), random);
      INFO(to_fen(position));
      CHECK(prober.value(position).rank() == backed_up_value(prober, position).rank());
    }
  }
}

TEST_CASE("a table of five men has the same bytes with any threads and instructions") {
  const TemporaryDirectory other;
  Tablebase quick({});
  Tablebase plain({.directory = other.path(), .instructions = InstructionSet::Portable});
  const TableId id(Material::parse("KRRKB"), Metric::Dtc);
  quick.table(id);
  tbb::task_arena(1).execute([&] { plain.table(id); });
  CHECK((bytes_of(plain.path_of(id)) == bytes_of(quick.path_of(id))));
}
