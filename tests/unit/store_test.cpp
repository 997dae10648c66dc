#include <doctest/doctest.h>

#include <random>

#include "solver/base/parallel.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/probe/prober.hpp"
#include "solver/query/audit.hpp"
#include "solver/query/census.hpp"
#include "solver/query/statistics.hpp"
#include "solver/retro/sets/legality.hpp"
#include "solver/store/draft.hpp"
#include "tests/support/files.hpp"
#include "tests/support/plain_solver.hpp"
#include "tests/support/positions.hpp"
#include "tests/support/refusal.hpp"

using namespace endlore;
using namespace endlore::testing;

namespace {

TableId rook_ending() { return {Material::parse("KRK"), Metric::Dtc}; }

void check_opens_whole(const char* directory, std::size_t tables) {
  Tablebase stored({.directory = directory, .solves_missing = false});
  Tablebase fresh({});
  REQUIRE(stored.stored().size() == tables);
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
    Prober old_prober(stored, id.reckoning());
    Prober new_prober(fresh, id.reckoning());
    std::mt19937_64 random(1);
    for (int sample = 0; sample < 500; ++sample) {
      const Position position = random_position(id.material(), random);
      REQUIRE(old_prober.value(position).rank() == new_prober.value(position).rank());
    }
  }
}

}  // namespace

TEST_CASE("tables of every format version open whole") {
  check_opens_whole(TEST_DATA "/version-1", 3);
  check_opens_whole(TEST_DATA "/version-2", 4);
}

TEST_CASE("an upgraded table has the bytes of a new one") {
  const TemporaryDirectory directory;
  copy(std::filesystem::path(TEST_DATA "/version-1"), directory.path());
  Tablebase old({.directory = directory.path(), .solves_missing = false});
  Tablebase fresh({});
  REQUIRE(!old.stored().empty());
  for (const TableId id : old.stored()) {
    CHECK(old.table(id)->format_version() == 1);
    CHECK(old.upgrade(id));
    CHECK(!old.upgrade(id));
    CHECK(old.table(id)->format_version() == fresh.table(id)->format_version());
    CHECK((bytes_of(old.path_of(id)) == bytes_of(fresh.path_of(id))));
  }
}

TEST_CASE("threads that share a cache too small for anything find the same values") {
  Tablebase roomy({});
  Tablebase cramped({});
  cramped.keep_decoded(1 << 20);
  const Material material = Material::parse("KRKN");
  roomy.table({material, Metric::Dtc});
  std::atomic<int> differences = 0;
  in_parallel(0, 8, [&](int seed) {
    Prober one(roomy, Metric::Dtc);
    Prober other(cramped, Metric::Dtc);
    std::mt19937_64 random(seed);
    for (int sample = 0; sample < 300; ++sample) {
      const Position position = random_position(material, random);
      differences += one.value(position) == other.value(position) ? 0 : 1;
    }
  });
  CHECK(differences == 0);
}

TEST_CASE("a sample has about the size asked for, the right values, and the shares of the whole") {
  Tablebase tablebase({});
  const Census whole(tablebase, Domain::parse("KKP"), Metric::Dtc);
  const Census some = whole.sample(20'000, 1);
  CHECK(static_cast<double>(some.size()) == doctest::Approx(20'000).epsilon(0.1));
  Prober prober(tablebase, Metric::Dtc);
  const auto share_of_draws = [&](const Census& census) {
    double draws = 0;
    int wrong = 0;
    for (std::size_t part = 0; part < census.parts(); ++part) {
      census.part(part).for_each([&](const Position& position, Value value) {
        draws += value == Value::draw() ? 1 : 0;
        wrong += value == prober.value(position) ? 0 : 1;
      });
    }
    CHECK(wrong == 0);
    return draws / static_cast<double>(census.size());
  };
  CHECK(share_of_draws(some) == doctest::Approx(share_of_draws(whole)).epsilon(0.01));
}

TEST_CASE("any flipped bit, cut or added byte is found, and the error names the file") {
  Tablebase tablebase({});
  tablebase.table(rook_ending());
  const std::string whole = bytes_of(tablebase.path_of(rook_ending()));
  const TemporaryDirectory directory;
  const std::filesystem::path path = directory.path() / rook_ending().file_name();
  const auto check_damaged = [&](const std::string& bytes) {
    write_bytes(path, bytes);
    check_refused<EnvironmentError>(
        path.string(), [&] { Table(path, rook_ending(), std::make_shared<Cache>(0)).check_bytes(); });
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

TEST_CASE("any values survive a page, with depths far past a byte") {
  for (const char* name : {"KRK", "KRKN", "KBBKN", "KRPKR", "KRRKRB"}) {
    const Layout layout(Material::parse(name));
    const Paging paging(layout);
    PageWriter writer(paging);
    std::mt19937_64 random(1977);
    for (const int depths : {1, 3, 1200}) {
      INFO(name, " with ", depths, " depths");
      const std::size_t number =
          paging.address_of(layout.index_of(random_position(layout.material(), random).board())).block /
          paging.blocks_per_page();
      std::array<std::vector<Block>, 2> given;
      for (const Color turn : colors) {
        for (Block& block : writer.blocks(turn)) {
          for (Value& value : block) {
            const Plies depth{1 + static_cast<int>(random() % depths)};
            value = std::array{Value::win(depth), Value::draw(), Value::loss(depth)}[random() % 3];
          }
          given[turn].push_back(block);
        }
      }
      const std::string bytes = writer.encode(number);
      const Page page(paging, number, bytes);
      int wrong = 0;
      for (std::size_t block = 0; block < paging.blocks_per_page(); block += 9) {
        for (const Color turn : colors) {
          const BlockSet stored = paging.scene_of((number * paging.blocks_per_page()) + block, turn).stored;
          Block decoded;
          page.decode(bytes, block, turn, decoded);
          for (std::size_t at = 0; at < block_size; ++at)
            wrong +=
                decoded[at] == (((stored[at / 64] >> (at % 64)) & 1) != 0 ? given[turn][block][at] : Value())
                    ? 0
                    : 1;
        }
      }
      CHECK(wrong == 0);
    }
  }
}

TEST_CASE("the audit passes a right table, and finds one wrong depth under sound checksums") {
  Tablebase tablebase({});
  CHECK(audit(tablebase, rook_ending()).positions == 21'959 + 28'056);
  CHECK(audit(tablebase, rook_ending()).faults == 0);

  const std::shared_ptr<const Table> right = tablebase.table(rook_ending());
  const Layout& layout = right->layout();
  const std::uint64_t spoilt = layout.index_of(parse_position("4k3/8/4K3/8/8/8/8/7R w").board());
  TableDraft draft(layout);
  for (std::size_t slice = 0; slice < layout.slices(); ++slice) {
    const auto read = [&](Color turn, std::span<Value> values) {
      right->read(slice, turn, values);
      if (slice == layout.slice_of(spoilt) && turn == White)
        values[layout.offset_of(spoilt)] = Value::win({3});
    };
    draft.add({slice, slice == 0 ? right->tallies() : Tallies(), read});
  }
  const TemporaryDirectory directory;
  Tablebase wrong({.directory = directory.path()});
  AtomicFile file(wrong.path_of(rook_ending()));
  draft.write(rook_ending(), file);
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
