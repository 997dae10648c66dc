#include <doctest/doctest.h>
#include <rapidcheck.h>

#include <random>
#include "solver/chess/notation/fen.hpp"
#include "solver/probe/prober.hpp"
#include "solver/query/audit.hpp"
#include "solver/query/census.hpp"
#include "solver/query/statistics.hpp"
#include "solver/retro/sets/legality.hpp"
#include "tests/support/files.hpp"
#include "tests/support/plain_solver.hpp"
#include "tests/support/refusal.hpp"

using namespace endlore;
using namespace endlore::testing;

namespace {

TableId rook_ending() { return {Material::parse("KRK"), Metric::Dtc}; }

}  // namespace

TEST_CASE("tables of format version 1 open whole") {
  Tablebase stored({.directory = TEST_DATA "/version-1", .solves_missing = false});
  Tablebase fresh({});
  REQUIRE(stored.stored().size() == 3);
  for (const TableId id : stored.stored()) {
    CAPTURE(id.file_name());
    const std::shared_ptr<const Table> old_table = stored.table(id);
    const std::shared_ptr<const Table> new_table = fresh.table(id);
    CHECK((old_table->tallies() == new_table->tallies()));
    std::vector<Value> old_values(old_table->layout().slice_size());
    std::vector<Value> new_values(old_values.size());
    for (std::size_t block = 0; block < 2 * old_table->layout().slices(); ++block) {
      old_table->read(block / 2, colors[block % 2], old_values);
      new_table->read(block / 2, colors[block % 2], new_values);
      REQUIRE((old_values == new_values));
    }
  }
}

TEST_CASE("any flipped bit, cut or added byte is found, and the error names the file") {
  Tablebase tablebase({});
  tablebase.table(rook_ending());
  const std::string whole = bytes_of(tablebase.path_of(rook_ending()));
  const TemporaryDirectory directory;
  const std::filesystem::path path = directory.path() / rook_ending().file_name();
  const auto check_damaged = [&](const std::string& bytes) {
    write_bytes(path, bytes);
    check_refused<EnvironmentError>(path.string(), [&] { Table(path, rook_ending()).check_bytes(); });
  };
  for (std::size_t at = 0; at < whole.size(); at += at < 64 ? 1 : 251) {
    CAPTURE(at);
    std::string flipped = whole;
    flipped[at] = static_cast<char>(flipped[at] ^ (1 << (at % 8)));
    check_damaged(flipped);
    check_damaged(whole.substr(0, at));
  }
  check_damaged(whole + '\0');
}

TEST_CASE("a table under another's name is refused") {
  const TemporaryDirectory directory;
  Tablebase tablebase({.directory = directory.path()});
  tablebase.table(rook_ending());
  const TableId queen_ending(Material::parse("KQK"), Metric::Dtc);
  rename(tablebase.path_of(rook_ending()), tablebase.path_of(queen_ending));
  check_refused<EnvironmentError>("another table", [&] { tablebase.table(queen_ending); });
}

TEST_CASE("depths far past a byte survive a block") {
  const Layout layout(Material::parse("KRKN"));
  const BlockCodec codec(layout);
  CHECK(rc::check([&](std::uint64_t seed) {
    std::mt19937_64 random(seed);
    const std::size_t slice = random() % layout.slices();
    std::vector<Word> legal(layout.slice_words());
    find_legal(layout, slice, White, legal);
    std::vector<Value> values(layout.slice_size());
    for (std::size_t at = 0; at < values.size(); ++at) {
      const Plies depth{static_cast<int>(random() % 1200)};
      if (((legal[at / 64] >> (at % 64)) & 1) != 0)
        values[at] = std::array{Value::win(depth), Value::draw(), Value::loss(depth)}[random() % 3];
    }
    std::vector<Value> decoded(values.size());
    RC_ASSERT(codec.decode(slice, White, codec.encode(slice, White, values), decoded));
    RC_ASSERT(std::ranges::equal(decoded, values));
  }));
}

TEST_CASE("the audit passes a right table, and finds one wrong depth under sound checksums") {
  Tablebase tablebase({});
  CHECK(audit(tablebase, rook_ending()).positions == 21'959 + 28'056);
  CHECK(audit(tablebase, rook_ending()).faults == 0);

  const std::shared_ptr<const Table> right = tablebase.table(rook_ending());
  const Layout& layout = right->layout();
  const std::uint64_t spoilt = layout.index_of(parse_position("4k3/8/4K3/8/8/8/8/7R w").board());
  TableWriter writer(layout, rook_ending());
  std::vector<Value> values(layout.slice_size());
  for (std::size_t slice = 0; slice < layout.slices(); ++slice) {
    for (const Color turn : colors) {
      right->read(slice, turn, values);
      if (slice == layout.slice_of(spoilt) && turn == White)
        values[layout.offset_of(spoilt)] = Value::win({3});
      writer.add(slice, turn, values);
    }
  }
  const TemporaryDirectory directory;
  Tablebase wrong({.directory = directory.path()});
  AtomicFile file(wrong.path_of(rook_ending()));
  writer.write(right->tallies(), file);
  file.commit();
  const Audit found = audit(wrong, rook_ending());
  CHECK(std::ranges::any_of(found.descriptions, [](const std::string& fault) {
    return fault.ends_with("the table has a win in 3 plies, and the moves give a win in 1 plies");
  }));
}

TEST_CASE("a file that is never committed leaves the old one, and nothing else") {
  const TemporaryDirectory directory;
  write_bytes(directory.path() / "book", "old");
  AtomicFile(directory.path() / "book").append("new");
  CHECK(bytes_of(directory.path() / "book") == "old");
  CHECK(std::distance(std::filesystem::directory_iterator(directory.path()), {}) == 1);
}

TEST_CASE("a pinch needs a peak on both sides") {
  const std::vector<Pinch> pinches = pinches_of(std::vector<std::uint64_t>{0, 90, 40, 14, 10, 12, 30, 80, 5});
  REQUIRE(pinches.size() == 1);
  CHECK(pinches[0].first.count == 3);
  CHECK(pinches[0].lowest.count == 4);
  CHECK(pinches[0].last.count == 5);
  CHECK(pinches_of(std::vector<std::uint64_t>{0, 90, 40, 30, 35, 20, 5}).empty());
  CHECK(pinches_of({}).empty());
}
