#include <doctest/doctest.h>
#include <rapidcheck.h>
#include <tbb/task_arena.h>

#include "solver/chess/position_key.hpp"
#include "solver/probe/prober.hpp"
#include "solver/retro/sets/legality.hpp"
#include "tests/support/files.hpp"
#include "tests/support/plain_solver.hpp"
#include "tests/support/positions.hpp"

using namespace endlore;
using namespace endlore::testing;

TEST_CASE("three men agree with the plain solver") {
  Tablebase tablebase({});
  for (const Material material : endings_of(3)) check_against_plain_solver(tablebase, material, Metric::Dtc);
  check_against_plain_solver(tablebase, Material::parse("KPK"), Metric::Dtm);
  check_against_plain_solver(tablebase, Material::parse("KKP"), Metric::Dtz);
}

TEST_CASE("a table has the same bytes with any threads and instructions") {
  Tablebase quick({});
  for (const InstructionSet instructions : {InstructionSet::Portable, InstructionSet::Avx2}) {
    const TemporaryDirectory directory;
    Tablebase plain(
        {.directory = directory.path(), .instructions = std::min(instructions, best_instruction_set())});
    for (const char* name : {"KPK", "KRKB"}) {
      const TableId id(Material::parse(name), Metric::Dtm);
      tbb::task_arena(1).execute([&] { plain.table(id); });
      quick.table(id);
      CHECK((bytes_of(plain.path_of(id)) == bytes_of(quick.path_of(id))));
    }
  }
}

TEST_CASE("a position's index leads back to one of its reflections, and is marked legal") {
  for (const char* name : {"KQK", "KPKP", "KBBKN", "KRPKR", "KPPKP", "KRBKNN", "KRRKRB", "KRPPKR"}) {
    const Layout layout(Material::parse(name).normal());
    CHECK(rc::check(name, [&](std::uint64_t seed) {
      std::mt19937_64 random(seed);
      const Position position = random_position(layout.material(), random);
      const std::uint64_t index = layout.index_of(position.board());
      RC_ASSERT(key_of(Position::trusted(layout.board_at(index), position.turn())) == key_of(position));
      std::vector<Word> legal(layout.slice_words());
      find_legal(layout, layout.slice_of(index), position.turn(), legal);
      RC_ASSERT(((legal[layout.offset_of(index) / 64] >> (index % 64)) & 1) == 1U);
    }));
  }
}

TEST_CASE("values are ordered, and count moves as players do") {
  CHECK(Value::win({1}) > Value::win({3}));
  CHECK(Value::win({301}) > Value::draw());
  CHECK(Value::draw() > Value::loss({300}));
  CHECK(Value::loss({2}) > Value::loss({0}));
  CHECK(Value::win({27}).moves().count == 14);
  CHECK(Value::loss({27}).moves().count == 13);
  CHECK(Value::win({100}).wdl() == 2);
  CHECK(Value::win({101}).wdl() == 1);
  CHECK(Value::loss({101}).wdl() == -1);
}

TEST_CASE("an optimal line takes as long as the value says, and ends in mate") {
  Tablebase tablebase({});
  Prober prober(tablebase, Metric::Dtm);
  CHECK(rc::check([&](std::uint64_t seed) {
    std::mt19937_64 random(seed);
    Position position = random_position(Material::parse(seed % 2 == 0 ? "KPK" : "KKR"), random);
    const Value value = prober.value(position);
    RC_ASSERT(prober.value(reflected(position, random).with_colors_swapped()).rank() == value.rank());
    const std::vector<Move> line = optimal_line(prober, position);
    for (const Move move : line) position = position.after(move);
    RC_ASSERT(position.is_checkmate() == (value != Value::draw()));
    RC_ASSERT(value == Value::draw() || std::ssize(line) == value.plies().count);
  }));
}
