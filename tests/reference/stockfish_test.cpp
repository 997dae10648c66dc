#include <doctest/doctest.h>
#include <fmt/format.h>

#include "tests/support/files.hpp"
#include "tests/support/positions.hpp"

using namespace endlore;

TEST_CASE("perft agrees with Stockfish in the positions of random games") {
  const testing::TemporaryDirectory directory;
  std::vector<Position> positions;
  std::string commands;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    positions.push_back(testing::random_middlegame(seed));
    commands += fmt::format("position fen {}\ngo perft 3\n", to_fen(positions.back()));
  }
  testing::write_bytes(directory.path() / "in", commands + "quit\n");
  REQUIRE(std::system(fmt::format("cd '{}' && {} <in >out", directory.path().string(), STOCKFISH).c_str()) ==
          0);

  std::istringstream answers(testing::bytes_of(directory.path() / "out"));
  for (const Position& position : positions) {
    for (std::string word; answers >> word && word != "searched:";) {
    }
    std::uint64_t leaves = 0;
    REQUIRE(static_cast<bool>(answers >> leaves));
    CHECK_MESSAGE(testing::perft(position, 3) == leaves, to_fen(position));
  }
}
