#include "tests/fuzz/readers.hpp"

#include <sstream>

#include "solver/base/error.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/notation/pgn_reader.hpp"

namespace endlore {
namespace {

template <typename Read>
auto unless_refused(Read read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const InputError&) {
    return std::nullopt;
  }
}

bool has_same_moves(const PgnLine& a, const PgnLine& b) {
  return std::ranges::equal(a, b, [](const PgnMove& one, const PgnMove& other) {
    return one.move == other.move && one.null_move == other.null_move && one.nags == other.nags &&
           std::ranges::equal(one.variations, other.variations, has_same_moves);
  });
}

void check_round_trip(const PgnGame& game) {
  std::istringstream written(to_pgn(game));
  const std::optional<PgnGame> again =
      unless_refused([&] { return parse_game(PgnSplitter(written).next().value()); }).value_or(std::nullopt);
  if (!again || again->start != game.start || again->result != game.result ||
      !has_same_moves(again->moves, game.moves))
    throw std::logic_error("this game is not read back: " + written.str());
}

void read_all_ways(const std::string& text) {
  if (const std::optional<Position> position = unless_refused([&] { return parse_position(text); })) {
    if (parse_position(to_fen(*position)) != *position)
      throw std::logic_error("this is not read back: " + text);
  }
  std::istringstream stream(text);
  PgnSplitter splitter(stream);
  while (const std::optional<PgnText> part =
             unless_refused([&] { return splitter.next(); }).value_or(std::nullopt)) {
    if (const std::optional<PgnGame> game =
            unless_refused([&] { return parse_game(*part); }).value_or(std::nullopt))
      check_round_trip(*game);
  }
}

}  // namespace
}  // namespace endlore

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  endlore::read_all_ways(std::string(data, data + size));
  return 0;
}
