#include <fmt/core.h>

#include "explain/moves/preference.hpp"
#include "explain/text/prose.hpp"
#include "explain/tutor/chapters/notes.hpp"
#include "explain/tutor/chapters/workshop.hpp"
#include "explain/tutor/depth_chart.hpp"
#include "explain/tutor/opponent.hpp"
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

/// Drawn games in which the defender, who starts, must find several hard moves against an opponent who tries.
/// They are seeded, and the most testing come first.
std::vector<Line> testing_defences(Referee& referee, Material material, Color defender) {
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
  for (const auto& [hard_moves, game] : games) {
    if (hard_moves > least_hard_moves) chosen.push_back(game);
  }
  return chosen;
}

/// What a proved defence tells the defender to do.
std::string orders_for(Workshop& workshop, Color defender) {
  const EndingBook* const book =
      book_for(workshop.explainer().books(), Target::Defence, workshop.material(), defender);
  std::vector<DefensiveIdea> ideas;
  std::string text;
  for (std::size_t goal = 1; book != nullptr && goal <= book->advice()->goals.size(); ++goal) {
    const std::optional<DefensiveIdea> idea =
        idea_of_goal(*book, static_cast<GoalNumber>(goal), book->player() != defender);
    if (!idea || std::ranges::count(ideas, *idea) > 0) continue;
    ideas.push_back(*idea);
    text += fmt::format(" {}: {}.", capitalised(idea->title), idea->aim);
  }
  return text.empty() ? "" : " The proved defence has these set-ups." + text;
}

}  // namespace

std::optional<Chapter> defence_chapter(Workshop& workshop, Color defender) {
  const std::vector<Line> games = testing_defences(workshop.referee(), workshop.material(), defender);
  if (games.size() < 2) return std::nullopt;
  const Line& line = games.front();
  Chapter chapter{.kind = Chapter::OfDefence,
                  .title = fmt::format("Holding the draw with {}", name_of(defender)),
                  .introduction = fmt::format(
                      "{} sets the hardest problems that he can, and most answers lose. Before each "
                      "move, ask what he threatens.{}",
                      name_of(~defender), orders_for(workshop, defender)),
                  .side = defender,
                  .model = with_notes(workshop.explainer(),
                                      {.line = line, .marks = {line.start.board().men(defender)}}, defender)};
  workshop.show(line);
  for (const Line& game : games) {
    if (chapter.drills.size() < drills_in_a_chapter && workshop.is_fresh(game.start))
      workshop.add(workshop.drill_to_hold(game.start).value(), chapter);
  }
  return chapter;
}

}  // namespace endlore
