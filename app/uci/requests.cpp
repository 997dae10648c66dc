#include "app/uci/requests.hpp"

#include <fmt/core.h>

#include <charconv>

#include "solver/base/text.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/notation/san.hpp"
#include "solver/probe/syzygy/files.hpp"

namespace endlore {
namespace {

constexpr int most_threads = 1024;
constexpr int most_hash_mib = 65536;

}  // namespace

std::string UciSettings::offered() const {
  return fmt::format(
      "option name Threads type spin default {} min 1 max {}\n"
      "option name Hash type spin default {} min 1 max {}\n"
      "option name SyzygyPath type string default {}\n",
      threads, most_threads, hash_mib, most_hash_mib, syzygy_path.empty() ? "<empty>" : syzygy_path);
}

void UciSettings::set(std::span<const std::string> words) {
  if (words.empty() || words.front() != "name") throw InputError("setoption needs a name");
  const auto mark = std::ranges::find(words, "value");
  const std::string name = joined(std::span(words.begin() + 1, mark), " ");
  const std::string value = joined(std::span(mark == words.end() ? mark : mark + 1, words.end()), " ");
  const auto number_up_to = [&](int most) {
    if (!is_number(value) || value.size() > 9 || std::stoi(value) < 1 || std::stoi(value) > most)
      throw InputError(fmt::format("{} takes a number from 1 to {}, and not {}", name, most, cited(value)));
    return std::stoi(value);
  };
  if (lowered(name) == "threads") {
    threads = number_up_to(most_threads);
  } else if (lowered(name) == "hash") {
    hash_mib = number_up_to(most_hash_mib);
  } else if (lowered(name) == "syzygypath") {
    syzygy_path.clear();
    if (value.empty() || value == "<empty>") return;
    const SyzygyFiles must_exist({value});
    syzygy_path = value;
  } else {
    throw InputError("there is no option " + cited(name));
  }
}

Game read_uci_game(std::span<const std::string> words) {
  const auto moves = std::ranges::find(words, "moves");
  if (words.empty() || (words.front() != "fen" && words.front() != "startpos"))
    throw InputError("position needs startpos or fen");
  Game game{parse_position(words.front() == "fen"
                               ? joined(std::span(words.begin() + 1, moves), " ")
                               : "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1")};
  for (const std::string& word : std::span(moves == words.end() ? moves : moves + 1, words.end()))
    game.play(parse_move(game.position(), word));
  return game;
}

UciLimits read_uci_limits(std::span<const std::string> words, const Position& position) {
  const Color turn = position.turn();
  const auto number_after = [&](std::string_view name) -> std::optional<std::int64_t> {
    const auto found = std::ranges::find(words, name);
    if (words.end() - found < 2) return std::nullopt;
    const std::string& text = found[1];
    std::int64_t number = 0;
    if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc())
      return std::nullopt;
    return std::clamp<std::int64_t>(number, 0, 1'000'000'000);
  };
  UciLimits limits{.time = std::nullopt,
                   .waits = std::ranges::count(words, "infinite") + std::ranges::count(words, "ponder") > 0};
  if (const auto fixed = number_after("movetime")) {
    limits.time.emplace(*fixed);
  } else if (const auto left = number_after(turn == White ? "wtime" : "btime")) {
    const std::int64_t moves = std::clamp<std::int64_t>(number_after("movestogo").value_or(20), 2, 20);
    limits.time.emplace(
        std::min(*left / 2, (*left / moves) + number_after(turn == White ? "winc" : "binc").value_or(0)));
  }
  if (const std::int64_t depth = number_after("depth").value_or(0); depth > 0)
    limits.most_plies = static_cast<int>(std::min<std::int64_t>(depth, limits.most_plies));
  if (const std::int64_t nodes = number_after("nodes").value_or(0); nodes > 0) limits.most_nodes = nodes;
  if (const std::int64_t moves = number_after("mate").value_or(0); moves > 0)
    limits.mate_in = static_cast<int>(moves);
  const std::span<const std::string> listed(std::ranges::find(words, "searchmoves"), words.end());
  std::ranges::copy_if(position.legal_moves(), std::back_inserter(limits.only),
                       [&](Move move) { return std::ranges::count(listed, to_uci(move)) > 0; });
  return limits;
}

}  // namespace endlore
