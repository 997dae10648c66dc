#include <doctest/doctest.h>

#include <random>

#include "solver/base/error.hpp"
#include "solver/store/draft.hpp"
#include "solver/store/tablebase.hpp"
#include "tests/support/files.hpp"

using namespace endlore;
using namespace endlore::testing;

namespace {

/// Solves as six men are solved. It is cut short after so many reports of progress, and says if it finished.
bool solve_from_checkpoint(Tablebase& tablebase, TableId id, const std::filesystem::path& folder, int reports,
                           int& delivered) {
  const Layout layout(id.material());
  TableDraft draft(layout, folder / "pages");
  std::atomic<int> slices = 0;
  try {
    solve(layout,
          {.reckoning = id.reckoning(),
           .smaller_endings = [&](Material smaller) { return tablebase.table({smaller, id.reckoning()}); },
           .receive =
               [&](const SolvedSlice& slice) {
                 draft.add(slice);
                 ++slices;
               },
           .is_received = std::bind_front(&TableDraft::has, &draft),
           .progress =
               [&](double share) {
                 if (share > 0 && --reports < 0) throw EnvironmentError("killed");
               },
           .checkpoint = folder / "passes"});
  } catch (const EnvironmentError&) {
    return false;
  }
  delivered = slices;
  AtomicFile file(folder / "table");
  draft.write(id, file);
  file.commit();
  return true;
}

/// As a kill in the middle of a write leaves them.
void cut_the_ends_off(const std::filesystem::path& folder, std::mt19937_64& random) {
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file())
      resize_file(entry.path(), entry.file_size() - (random() % (1 + (entry.file_size() / 50))));
  }
}

}  // namespace

TEST_CASE("a solve that is cut short again and again goes on, and ends with the same bytes") {
  Tablebase tablebase({});
  std::mt19937_64 random(1986);
  for (const auto& [name, reports] : {std::pair("KQKR", 300), {"KPK", 20}}) {
    INFO(name);
    const TableId id(Material::parse(name), Metric::Dtm);
    tablebase.table(id);
    const TemporaryDirectory folder;
    int delivered = 0;
    for (const int early : {reports / 10, reports / 5, reports}) {
      REQUIRE(!solve_from_checkpoint(tablebase, id, folder.path(), early, delivered));
      cut_the_ends_off(folder.path(), random);
    }
    REQUIRE(solve_from_checkpoint(tablebase, id, folder.path(), 1'000'000, delivered));
    CHECK(delivered < Layout(id.material()).slices());
    CHECK((bytes_of(folder.path() / "table") == bytes_of(tablebase.path_of(id))));
  }
}

TEST_CASE("a journal keeps the entries that are whole, and none that is damaged") {
  const TemporaryDirectory folder;
  {
    Journal journal(folder.path());
    journal.put(1, std::vector<Word>{11, 12});
    journal.put(2, std::vector<Word>{21, 22});
  }
  const std::filesystem::path file = std::filesystem::directory_iterator(folder.path())->path();
  std::string bytes = bytes_of(file);
  bytes.back() = 'x';
  write_bytes(file, bytes);
  const Journal journal(folder.path());
  std::vector<Word> room;
  CHECK(std::ranges::equal(journal.get(1, room), std::vector<Word>{11, 12}));
  CHECK(!journal.has(2));
}
