#include <fmt/core.h>

#include "explain/moves/preference.hpp"
#include "explain/text/prose.hpp"
#include "explain/tutor/chapters/notes.hpp"
#include "explain/tutor/chapters/workshop.hpp"
#include "solver/chess/placing.hpp"
#include "solver/query/zone.hpp"

namespace endlore {
namespace {

constexpr int longest_drill_to_an_objective = 7;
constexpr int longest_drill_to_the_end = 20;

/// Seeded positions of the pattern with the hero to move, those in which he is likeliest to go wrong first.
std::vector<Position> testing_positions(Workshop& workshop, const NamedPosition& entry) {
  constexpr int most_tries = 400'000;
  const std::size_t wanted = entry.material().men() > 4 ? 24 : 60;
  std::mt19937_64 random(1);
  std::vector<std::pair<double, Position>> found;
  std::set<PositionKey> known;
  for (int tries = 0; tries < most_tries && found.size() < wanted; ++tries) {
    std::optional<Position> position = entry.pattern.random(random);
    if (position && position->turn() != entry.hero && position->has_legal_move()) {
      const MoveList replies = position->legal_moves();
      position = position->after(replies[random() % replies.size()]);
    }
    if (!position || position->turn() != entry.hero || Material(position->board()) != entry.material() ||
        position->setup().en_passant || !is_quiet(*position) || !known.insert(key_of(*position)).second)
      continue;
    Oracle& oracle = workshop.referee().oracle_for(*position);
    if (oracle.result(*position) == entry.result) found.emplace_back(risk_in(oracle, *position), *position);
  }
  std::ranges::stable_sort(found, std::greater(), &std::pair<double, Position>::first);
  std::vector<Position> positions;
  for (const auto& [risk, position] : found) {
    if (risk > 0 || entry.result == Result::Win) positions.push_back(position);
  }
  return positions;
}

std::optional<Drill> drill_for(Workshop& workshop, const NamedPosition& entry, const Position& start) {
  if (entry.result == Result::Draw) return workshop.drill_to_hold(start, entry.way ? &*entry.way : nullptr);
  if (!entry.objective) return workshop.drill_to_win(start, std::nullopt, 2, longest_drill_to_the_end);
  std::optional<Drill> drill =
      workshop.drill_to_win(start, entry.objective, 2, longest_drill_to_an_objective);
  // A solution that wins by accident on the way practises something else.
  return drill && entry.objective->formation.matches(drill->solution.end()) ? drill : std::nullopt;
}

/// Positions of the model line with the hero to move, on the other wing.
std::vector<Position> mirrored_line_of(const NamedPosition& entry) {
  std::vector<Position> positions;
  const Line& line = entry.model.line;
  for (std::size_t ply = line.start.turn() == entry.hero ? 0 : 1; ply < line.moves.size(); ply += 2)
    positions.push_back(reflection(line.first(ply).end(), 1));
  std::erase_if(positions, [&](const Position& one) { return Material(one.board()) != entry.material(); });
  return positions;
}

void add_drills(Workshop& workshop, const NamedPosition& entry, Chapter& chapter) {
  // The first is the line itself, from as early as can be.
  const std::vector<Position> along = mirrored_line_of(entry);
  for (auto start = along.begin(); start != along.end() && chapter.drills.empty(); ++start) {
    if (std::optional<Drill> drill = drill_for(workshop, entry, *start))
      workshop.add(*std::move(drill), chapter, &entry.pattern);
  }
  for (const Position& start : testing_positions(workshop, entry)) {
    if (chapter.drills.size() == drills_in_a_chapter) return;
    if (!workshop.is_fresh(start)) continue;
    if (std::optional<Drill> drill = drill_for(workshop, entry, start))
      workshop.add(*std::move(drill), chapter, &entry.pattern);
  }
  // A narrow pattern has no fresh positions. Its line is played from the middle, and to the very end.
  const auto add_if_new = [&](std::optional<Drill> drill) {
    if (drill && chapter.drills.size() < drills_in_a_chapter &&
        std::ranges::count(chapter.drills, drill->start, &Drill::start) == 0)
      workshop.add(*std::move(drill), chapter, &entry.pattern);
  };
  if (along.empty()) return;
  if (chapter.drills.size() < 2) add_if_new(drill_for(workshop, entry, along[along.size() / 2]));
  if (chapter.drills.size() < drills_in_a_chapter)
    add_if_new(workshop.drill_to_win(along.front(), std::nullopt, 2, longest_drill_to_the_end));
}

}  // namespace

std::vector<Chapter> theory_chapters(Workshop& workshop) {
  const Material material = workshop.material();
  std::vector<Chapter> chapters;
  for (const NamedPosition* const entry : workshop.explainer().books().theory().of(material)) {
    if (entry->pattern.is_swapped() && material == material.with_colors_swapped()) continue;
    const Position& start = entry->model.line.start;
    if (workshop.referee().oracle_for(start).result_for(entry->hero, start) != entry->result)
      throw InputError(
          fmt::format("the line of {0} does not have the result that it claims; see `endlore theory "
                      "--check {0}`",
                      entry->name));
    Chapter& chapter = chapters.emplace_back(Chapter{
        .kind = Chapter::OfTheory,
        .name = entry->name,
        .title = capitalised(entry->title),
        .introduction =
            fmt::format("{} The plan for {}: {}", entry->description, name_of(entry->hero), entry->plan),
        .side = entry->hero,
        .model = with_notes(workshop.explainer(), entry->model, entry->hero),
        .limits = entry->limits});
    workshop.show(entry->model.line);
    workshop.cover(entry->title);
    for (const std::string& name : entry->covers) workshop.cover(name);
    add_drills(workshop, *entry, chapter);
  }
  return chapters;
}

}  // namespace endlore
