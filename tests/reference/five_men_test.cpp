#include <doctest/doctest.h>
#include <tbb/task_arena.h>

#include <cstring>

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
  Tablebase quick({});
  const TableId id(Material::parse("KRRKB"), Metric::Dtc);
  quick.table(id);
  for (const InstructionSet instructions : {InstructionSet::Portable, InstructionSet::Avx2}) {
    const TemporaryDirectory other;
    Tablebase plain(
        {.directory = other.path(), .instructions = std::min(instructions, best_instruction_set())});
    tbb::task_arena(1).execute([&] { plain.table(id); });
    CHECK((bytes_of(plain.path_of(id)) == bytes_of(quick.path_of(id))));
  }
}

// Only with five men has a page many blocks.
TEST_CASE("a stored table of five men opens whole") {
  Tablebase stored({.directory = TEST_DATA "/version-2/five-men", .solves_missing = false});
  Tablebase fresh({});
  REQUIRE(stored.stored().size() == 1);
  const std::shared_ptr<const Table> old_table = stored.table(stored.stored().front());
  const std::shared_ptr<const Table> new_table = fresh.table(old_table->id());
  std::vector<Value> old_values(old_table->layout().slice_size());
  std::vector<Value> new_values(old_values.size());
  for (std::size_t part = 0; part < 2 * old_table->layout().slices(); ++part) {
    old_table->read(part / 2, colors[part % 2], old_values);
    new_table->read(part / 2, colors[part % 2], new_values);
    REQUIRE(std::memcmp(old_values.data(), new_values.data(), old_values.size() * sizeof(Value)) == 0);
  }
}
