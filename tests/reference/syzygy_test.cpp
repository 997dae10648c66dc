#include "solver/probe/syzygy.hpp"

#include <doctest/doctest.h>

#include <fstream>
#include <set>

using namespace endlore;

namespace {

constexpr const char* directory = TEST_DATA "/../../../shared/data/syzygy";

bool may_be_skipped() noexcept {
  std::error_code ignored;
  return !std::filesystem::exists(directory, ignored) && std::getenv("CI") == nullptr;
}

std::set<std::string> mapped_endings() {
  std::set<std::string> names;
  std::ifstream maps("/proc/self/maps");
  for (std::string line; std::getline(maps, line);) {
    if (line.ends_with(".rtbw")) names.insert(std::filesystem::path(line).stem());
  }
  return names;
}

}  // namespace

TEST_CASE("opening an ending leaves no file for threads to race over" * doctest::skip(may_be_skipped())) {
  const SyzygyFiles files(directory);
  files.open(Material::parse("KBKP"));
  const std::set<std::string> expected{"KBvKP", "KQvKB", "KRvKB", "KBvKB", "KBvKN",
                                       "KPvK",  "KQvK",  "KRvK",  "KBvK",  "KNvK"};
  CHECK((mapped_endings() == expected));
}
