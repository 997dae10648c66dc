#include <fmt/core.h>

#include "explain/moves/ideas/causes.hpp"
#include "explain/moves/ideas/wording.hpp"
#include "explain/text/prose.hpp"
#include "explain/tutor/chapters/notes.hpp"
#include "explain/tutor/chapters/workshop.hpp"
#include "solver/chess/placing.hpp"
#include "solver/query/zone.hpp"

namespace endlore {
namespace {

/// A win that takes longer after the idea does not show its point.
constexpr int longest_example = 10;
constexpr std::size_t least_examples = 4;

struct Example {
  Cause cause;
  /// The lower, the plainer.
  std::pair<int, int> obscurity;
};

/// An idea, the side that uses it, and what he gets by it.
using Theme = std::tuple<Idea, Color, Result>;

/// Where the move matters: few others keep the result, or are as quick.
std::optional<Example> example_in(Referee& referee, const Position& position) {
  const Value value = referee.value(position);
  if (value.result() == Result::Loss || value.moves().count > longest_example || !is_quiet(position) ||
      !position.has_legal_move() || position.setup().en_passant)
    return std::nullopt;
  const std::vector<RatedMove> moves = rated_moves(referee.oracle_for(position), position);
  const auto rivals = std::ranges::count(moves, value, &RatedMove::value);
  if (rivals > 2 || moves.size() < 4) return std::nullopt;
  for (const Cause& cause : causes_at_once(referee, {position, {moves.front().move}})) {
    if (is_plain(cause.idea) || is_general(cause.idea)) continue;
    const auto keeping = std::ranges::count_if(
        moves, [&](const RatedMove& rated) { return rated.value.result() == value.result(); });
    return Example{cause, {static_cast<int>(std::min<std::ptrdiff_t>(keeping, 3)), value.moves().count}};
  }
  return std::nullopt;
}

std::map<Theme, std::vector<Example>> examples_in(Workshop& workshop, const std::vector<Line>& games) {
  std::vector<Position> positions;
  for (const Line& game : games) {
    for (std::size_t ply = 0; ply < game.moves.size(); ply += 2) positions.push_back(game.first(ply).end());
  }
  const Placings placings(workshop.material());
  std::mt19937_64 random(1);
  for (int number = 0; number < (workshop.material().men() > 4 ? 100 : 3000); ++number)
    positions.push_back(placings.random(random));
  const bool is_level = workshop.material() == workshop.material().with_colors_swapped();
  std::map<Theme, std::vector<Example>> examples;
  std::set<PositionKey> known;
  for (const Position& any : positions) {
    const Position position = is_level && any.turn() == Black ? any.with_colors_swapped()
                                                              : Position::trusted(any.board(), any.turn());
    if (!known.insert(key_of(position)).second) continue;
    if (const std::optional<Example> found = example_in(workshop.referee(), position))
      examples[{found->cause.idea, position.turn(), workshop.referee().result(position)}].push_back(*found);
  }
  return examples;
}

std::optional<Drill> drill_on(Workshop& workshop, const Position& start) {
  return workshop.referee().result(start) == Result::Draw
             ? workshop.drill_to_hold(start)
             : workshop.drill_to_win(start, std::nullopt, 1, longest_example);
}

Chapter chapter_on(Workshop& workshop, std::vector<Example> examples) {
  std::ranges::stable_sort(examples, {}, &Example::obscurity);
  const Cause& cause = examples.front().cause;
  const Position& start = cause.line.start;
  Explainer& explainer = workshop.explainer();
  const Case one = lessons_case(explainer, start);
  const Line line = played_on(explainer, cause.line);
  const CauseWording words = wording_of(workshop.referee(), cause);
  const Note first{.text = fmt::format("{}.{}{}", capitalised(words.predicate),
                                       words.gloss.empty() ? "" : " ", words.gloss),
                   .marks = {cause.men | cause.zone}};
  Chapter chapter{.kind = Chapter::OfIdea,
                  .name = std::string(name_of(cause.idea)),
                  .title = capitalised(title_of(cause.idea)),
                  .introduction = fmt::format("{} Here {} uses that to {}.", definition_of(cause.idea),
                                              name_of(start.turn()),
                                              one.at_stake == Result::Win ? "win" : "hold the draw"),
                  .side = start.turn(),
                  .model = with_notes(explainer, {line, {first}, {cause.zone != 0 ? cause.zone : cause.men}},
                                      start.turn())};
  workshop.show(line);
  for (const Example& other : examples) {
    if (chapter.drills.size() == drills_in_a_chapter || !workshop.is_fresh(other.cause.line.start)) continue;
    if (std::optional<Drill> drill = drill_on(workshop, other.cause.line.start))
      workshop.add(*std::move(drill), chapter);
  }
  return chapter;
}

}  // namespace

std::vector<Chapter> idea_chapters(Workshop& workshop, const std::vector<Line>& games, std::size_t most) {
  std::vector<std::vector<Example>> themes;
  for (auto& theme : examples_in(workshop, games)) themes.push_back(std::move(theme.second));
  // What belongs to the ending counts for more than the tactics that any has.
  std::ranges::stable_sort(themes, std::greater(), [](const std::vector<Example>& examples) {
    const Idea idea = examples.front().cause.idea;
    return examples.size() * (idea == Idea::TrappedMan ? 1 : is_tactic(idea) ? 4 : 20);
  });
  std::vector<Chapter> chapters;
  for (const std::vector<Example>& examples : themes) {
    const std::string name(name_of(examples.front().cause.idea));
    if (chapters.size() == most || examples.size() < least_examples || workshop.is_covered(name)) continue;
    workshop.cover(name);
    chapters.push_back(chapter_on(workshop, examples));
  }
  return chapters;
}

}  // namespace endlore
