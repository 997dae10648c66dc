#include "explain/tutor/defences.hpp"

#include "explain/moves/preference.hpp"
#include "explain/tutor/opponent.hpp"
#include "explain/tutor/specimens.hpp"
#include "solver/chess/placing.hpp"
#include "solver/query/zone.hpp"

namespace endlore {
namespace {

constexpr std::size_t most_games = 40;
constexpr std::size_t most_plies = 17;
/// A move is hard if a player goes wrong with this chance.
constexpr double least_risk = 0.5;
constexpr int least_hard_moves = 3;

/// With the number of hard moves in it.
std::pair<int, Line> defence_from(Referee& referee, const Position& start) {
  Oracle& oracle = referee.oracle_for(start);
  Line line{.start = start};
  int hard_moves = 0;
  std::size_t plies_shown = 0;
  for (Position now = start; line.moves.size() < most_plies; now = line.end()) {
    const bool is_over = !now.has_legal_move() || Material(now.board()) != Material(start.board());
    if (is_over) return {hard_moves + 1, line};
    const Game game(line);
    if (game.occurrences(now) > 1) break;
    const bool defends = now.turn() == start.turn();
    line.moves.push_back(defends ? ranked(referee, game, Metric::Dtc).best()
                                 : opponents_move(referee, game, Metric::Dtc));
    if (!defends || risk_in(oracle, now) < least_risk) continue;
    ++hard_moves;
    plies_shown = line.moves.size();
  }
  line.moves.resize(plies_shown);
  return {hard_moves, line};
}

}  // namespace

std::vector<Line> testing_defences(Referee& referee, Material material, Color defender, std::size_t most) {
  // Each random probe of five men decodes a block of its own.
  const bool is_large = material.men() > 4;
  const Placings placings(material);
  std::mt19937_64 random(1);
  std::vector<std::pair<int, Line>> games;
  for (int draw = 0; draw < (is_large ? 1500 : 40'000) && games.size() < (is_large ? 10 : most_games);
       ++draw) {
    const Position start = placings.random(random);
    if (start.turn() == defender && is_quiet(start) && referee.value(start) == Value::draw() &&
        risk_in(referee.oracle_for(start), start) >= least_risk)
      games.push_back(defence_from(referee, start));
  }
  std::ranges::stable_sort(games, std::greater(), &std::pair<int, Line>::first);
  std::vector<Line> chosen;
  for (const auto& game : games) {
    const auto is_near = [&](const Line& other) {
      return distance_between(game.second.start, other.start) < 1;
    };
    if (chosen.size() < most && game.first > least_hard_moves && std::ranges::none_of(chosen, is_near))
      chosen.push_back(game.second);
  }
  return chosen;
}

}  // namespace endlore
