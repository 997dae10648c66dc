#include "explain/moves/preference.hpp"
#include "explain/tutor/chapters/workshop.hpp"
#include "induce/endgame/book/wins.hpp"

namespace endlore {
namespace {

constexpr std::size_t longest_sample_game = 60;

/// From the deeper half of the wins, so that a game has the whole method to show.
std::vector<double> rates_for(const std::vector<std::uint64_t>& wins, double games) {
  std::size_t deepest = std::min(wins.size() - 1, longest_sample_game);
  // The few deepest wins are freaks.
  const std::uint64_t few = std::max<std::uint64_t>(100, std::ranges::max(wins) / 500);
  while (deepest > 3 && wins[deepest] < few) --deepest;
  const std::size_t shallowest = (deepest + 1) / 2;
  std::vector<double> rates(wins.size());
  for (std::size_t depth = shallowest; depth <= deepest; ++depth)
    rates[depth] = games / static_cast<double>((deepest + 1 - shallowest) * (wins[depth] + 1));
  return rates;
}

}  // namespace

std::vector<Line> sample_games(Tablebase& tablebase, Referee& referee, Material material, Color winner) {
  // Each probe of five men may decode a block of its own.
  const double wanted = material.men() > 4 ? 40 : 200;
  const std::vector<Win> starts = sample_of_wins(
      tablebase, material, winner, rates_for(wins_by_depth(tablebase, material, winner), wanted));
  std::vector<Line> games;
  const std::string task = "Playing specimen games of " + material.name();
  for (const Win& start : starts) {
    tablebase.options().progress(task,
                                 static_cast<double>(games.size()) / static_cast<double>(starts.size()));
    Line& game = games.emplace_back(Line{start.position});
    for (Position now = start.position; now.has_legal_move() && Material(now.board()) == material;
         now = now.after(game.moves.back()))
      game.moves.push_back(ranked(referee, Game(now).waiving_fifty_moves(), Metric::Dtc).best());
  }
  tablebase.options().progress(task, 1);
  // The census gives them by the places of the men, so that neighbours are alike.
  std::ranges::sort(games, {}, [](const Line& game) {
    return static_cast<std::uint64_t>(key_of(game.start)) * 0x9E3779B97F4A7C15;
  });
  return games;
}

}  // namespace endlore
