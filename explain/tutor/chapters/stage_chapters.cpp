#include <fmt/core.h>

#include "explain/moves/textbook.hpp"
#include "explain/text/prose.hpp"
#include "explain/tutor/chapters/milestones.hpp"
#include "explain/tutor/chapters/notes.hpp"
#include "explain/tutor/chapters/workshop.hpp"
#include "explain/tutor/depth_chart.hpp"
#include "solver/query/zone.hpp"

namespace endlore {
namespace {

constexpr std::size_t most_aims_without_a_method = 2;
constexpr double least_share_of_an_aim = 0.3;
constexpr int longest_whole_game = 35;

Color winner_of(const std::vector<Line>& games) { return games.front().start.turn(); }

/// From a fresh position of the games, about so many moves before they meet the objective, or end.
std::optional<Drill> exercise_in(Workshop& workshop, const std::vector<Line>& games,
                                 const std::optional<Objective>& objective, int moves) {
  constexpr int most_searches = 12;
  int searches = 0;
  for (const Line& game : games) {
    const std::optional<std::size_t> last =
        objective ? ply_that_meets(*objective, game) : (game.moves.size() - 1) / 2 * 2;
    const auto lead = static_cast<std::size_t>(moves - 1) * 2;
    if (!last || *last < lead) continue;
    const Position start = game.first(*last - lead).end();
    if (!is_quiet(start) || start.setup().en_passant || !workshop.is_fresh(start)) continue;
    std::optional<Drill> drill = workshop.drill_to_win(start, objective, std::max(2, moves - 1), moves + 1);
    // The objective must be what the solution reaches, and no accident on the way.
    if (drill && (!objective || objective->formation.matches(drill->solution.end()))) return drill;
    if (++searches == most_searches) break;
  }
  return std::nullopt;
}

std::optional<Chapter> chapter_from(Workshop& workshop, const std::vector<Line>& games,
                                    const std::optional<Objective>& objective, std::string_view theme,
                                    const std::string& introduction) {
  std::optional<Drill> shown;
  for (int moves = 5; !shown && moves > 1; --moves) shown = exercise_in(workshop, games, objective, moves);
  if (!shown) return std::nullopt;
  const Line line = with_its_point(workshop.explainer(), shown->solution);
  const Bitboard squares = objective ? squares_to_aim_for(*objective, line.end()) : 0;
  Chapter chapter{
      .kind = Chapter::OfStage,
      .title = capitalised(theme),
      .introduction = introduction,
      .side = line.start.turn(),
      .model =
          with_notes(workshop.explainer(),
                     {.line = line, .marks = {squares != 0 ? squares : bit(shown->solution.moves.back().to)}},
                     line.start.turn())};
  if (objective) {
    Note& last = chapter.model.notes.back();
    last.text += fmt::format(" Now {}.", objective->formation.forms_in_words().front());
    last.marks.squares = squares;
  }
  workshop.show(line);
  for (const int moves : {2, 4, objective ? 5 : 7, 3}) {
    if (chapter.drills.size() == drills_in_a_chapter) break;
    if (std::optional<Drill> drill = exercise_in(workshop, games, objective, moves))
      workshop.add(*std::move(drill), chapter);
  }
  return chapter;
}

/// The games that end as most do.
std::vector<Line> typical_of(std::vector<Line> games) {
  std::map<Material, int> ends;
  for (const Line& game : games) ++ends[Material(game.end().board())];
  const Material usual = std::ranges::max_element(ends, {}, &std::pair<const Material, int>::second)->first;
  std::erase_if(games, [&](const Line& game) { return Material(game.end().board()) != usual; });
  return games;
}

/// As in "winning the rook", and why that is the end.
std::pair<std::string, std::string> finish_of(const Line& game) {
  const Material all(game.start.board());
  const Material left(game.end().board());
  for (const Piece man : all.pieces()) {
    if (left.count(man) >= all.count(man)) continue;
    const std::string rest =
        fmt::format("That leaves a won ending, with {}.", describe(left, game.start.turn()));
    if (man.color != game.start.turn()) return {fmt::format("winning the {}", name_of(man.role)), rest};
    return {man.role == Pawn && left.men() == all.men() ? "promoting the pawn" : "simplifying", rest};
  }
  return {"giving mate",
          "Before each quiet move, make sure that the enemy still has a move: stalemate is a draw."};
}

/// A page that the user gives comes before the advice.
std::vector<StageWords> stages_for(Workshop& workshop, Color winner) {
  Bookshelf& books = workshop.explainer().books();
  const EndingBook* book = book_for(books, Target::Stages, workshop.material(), winner);
  if (book == nullptr) book = book_for(books, Target::Advice, workshop.material(), winner);
  std::vector<StageWords> stages;
  for (std::size_t stage = 0; book != nullptr && stage < book->stages().size(); ++stage)
    stages.push_back(stage_in_words(*book, stage, book->player() != winner));
  return stages;
}

std::string place_in_method(const StageWords& stage, Color winner) {
  return fmt::format("This is stage {} of {} in {}'s method: {}. ", stage.number, stage.stages,
                     name_of(winner), stage.aim);
}

/// Marks where a whole game reaches each aim, and each named position.
void add_landmarks(Workshop& workshop, const std::vector<Milestone>& milestones, NotedLine& noted) {
  for (const Milestone& milestone : milestones) {
    if (const std::optional<std::size_t> ply = ply_that_meets(milestone.objective, noted.line))
      noted.notes[*ply].text +=
          fmt::format(" Now {}.", milestone.objective.formation.forms_in_words().front());
  }
  std::set<const NamedPosition*> named;
  const Case one = lessons_case(workshop.explainer(), noted.line.start);
  for (std::size_t ply = 0; ply < noted.notes.size(); ++ply) {
    std::string& text = noted.notes[ply].text;
    for (const NamedPosition* const entry : textbook_positions(one, noted.line.first(ply + 1).end())) {
      if (named.insert(entry).second)
        text += fmt::format("{}This is a textbook case: {}.", text.empty() ? "" : " ", entry->title);
    }
  }
}

/// Those that the method has or, without one, the commonest.
std::vector<Milestone> milestones_for(const std::vector<StageWords>& stages, const std::vector<Line>& games) {
  std::vector<Milestone> milestones = milestones_in(games);
  std::erase_if(milestones, [&](const Milestone& one) {
    return stages.empty() ? one.share < least_share_of_an_aim
                          : std::ranges::count(stages, one.theme, &StageWords::title) == 0;
  });
  if (stages.empty() && milestones.size() > most_aims_without_a_method)
    milestones.erase(milestones.begin() + most_aims_without_a_method, milestones.end());
  return milestones;
}

}  // namespace

std::vector<Chapter> stage_chapters(Workshop& workshop, const std::vector<Line>& games) {
  if (games.empty()) return {};
  const Color winner = winner_of(games);
  const std::vector<StageWords> stages = stages_for(workshop, winner);
  std::vector<Chapter> chapters;
  const auto add = [&](const std::vector<Line>& from, const std::optional<Objective>& objective,
                       std::string_view theme, const std::string& introduction) {
    if (workshop.is_covered(theme)) return;
    if (std::optional<Chapter> chapter = chapter_from(workshop, from, objective, theme, introduction))
      chapters.push_back(*std::move(chapter));
  };
  const std::vector<Line> typical = typical_of(games);
  const auto [finish, point] = finish_of(typical.front());
  add(typical, std::nullopt, finish,
      (stages.empty() ? fmt::format("Most of {}'s long wins end by {}. ", name_of(winner), finish)
                      : place_in_method(stages.back(), winner)) +
          point);
  for (const Milestone& milestone : milestones_for(stages, games)) {
    const auto stage = std::ranges::find(stages, milestone.theme, &StageWords::title);
    add(games, milestone.objective, milestone.theme,
        fmt::format("{}{} {}'s target here is to {}.",
                    stage == stages.end() ? "" : place_in_method(*stage, winner), point_of(milestone.theme),
                    name_of(winner), milestone.objective.words));
  }
  return chapters;
}

std::optional<Chapter> whole_win_chapter(Workshop& workshop, const std::vector<Line>& games) {
  if (games.empty()) return std::nullopt;
  const std::vector<Line> typical = typical_of(games);
  const std::vector<StageWords> stages = stages_for(workshop, winner_of(games));
  const std::vector<Milestone> milestones = milestones_for(stages, games);
  std::vector<Line> wholes;
  for (const Line& game : typical) {
    const std::size_t moves = (game.moves.size() + 1) / 2;
    const Line whole = game.from(2 * (moves - std::min<std::size_t>(moves, longest_whole_game)));
    if (is_quiet(whole.start) && workshop.is_fresh(whole.start))
      wholes.push_back({Position::trusted(whole.start.board(), whole.start.turn()), whole.moves});
  }
  // The shortest that passes every milestone.
  std::ranges::stable_sort(wholes, {}, [&](const Line& game) {
    return std::pair(
        std::ranges::count_if(milestones,
                              [&](const Milestone& one) { return !ply_that_meets(one.objective, game); }),
        game.moves.size());
  });
  constexpr std::size_t least_plies = 9;
  if (wholes.size() < 2 || wholes.front().moves.size() < least_plies) return std::nullopt;
  const Line line = with_its_point(workshop.explainer(), wholes.front());
  Chapter chapter{
      .kind = Chapter::OfWholeWin,
      .title = "The whole win",
      .introduction = fmt::format("Now put it all together, in a game that ends by {}. Both sides play "
                                  "their best. Guess each move before you look at it.",
                                  finish_of(wholes.front()).first),
      .side = line.start.turn(),
      .model = with_notes(workshop.explainer(),
                          {.line = line, .marks = {bit(wholes.front().moves.back().to)}}, line.start.turn())};
  add_landmarks(workshop, milestones, chapter.model);
  workshop.show(line);
  for (const Line& other : wholes) {
    if (chapter.drills.size() == 2 || !workshop.is_fresh(other.start)) continue;
    if (std::optional<Drill> drill = workshop.drill_to_win(other.start, std::nullopt, 2, longest_whole_game))
      workshop.add(*std::move(drill), chapter);
  }
  return chapter;
}

}  // namespace endlore
