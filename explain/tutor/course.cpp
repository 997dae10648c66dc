#include "explain/tutor/course.hpp"

#include <fmt/core.h>

#include "explain/text/prose.hpp"
#include "explain/tutor/chapters/glossary.hpp"
#include "explain/tutor/chapters/workshop.hpp"
#include "explain/tutor/depth_chart.hpp"
#include "solver/base/error.hpp"
#include "solver/query/statistics.hpp"

namespace endlore {
namespace {

/// A side with only shorter wins has tricks, and no method.
constexpr std::size_t least_long_win = 6;
/// Ideas fill a course up to so many chapters with the theory, though it has at least one and at most four.
constexpr int usual_chapters = 6;
/// A lichess study holds no more.
constexpr std::size_t most_games_in_a_study = 64;

/// The side with more wins first.
std::vector<Color> winners_in(Tablebase& tablebase, Material material) {
  const Tallies tallies = tablebase.tallies(material, Metric::Dtc);
  const std::array summaries{Summary(tallies[White]), Summary(tallies[Black])};
  const Color first = summaries[Black].wins > summaries[White].wins ? Black : White;
  if (summaries[first].wins == 0)
    throw InputError(fmt::format("{} is always drawn, so it has no course", material.name()));
  const bool has_two =
      summaries[~first].win_in.size() > least_long_win && material != material.with_colors_swapped();
  return has_two ? std::vector{first, ~first} : std::vector{first};
}

std::string method_in_words(Bookshelf& books, Material material, Color winner) {
  const EndingBook* book = book_for(books, Target::Stages, material, winner);
  if (book == nullptr) book = book_for(books, Target::Advice, material, winner);
  if (book == nullptr || book->stages().empty()) return "";
  std::string text =
      fmt::format(" {}'s method has {}.", name_of(winner), number_of(book->stages().size(), "stage"));
  for (int number = 0; const std::string& step : method_of(*book, book->player() != winner))
    text += fmt::format(" {}. {}", ++number, step);
  return text;
}

/// The theory comes first, in its own order, since it defines the words that the other chapters use. Those go
/// by the length of their wins, and by side.
std::vector<Chapter> simplest_first(Referee& referee, std::vector<Chapter> chapters, Color first_winner) {
  std::ranges::stable_sort(chapters, {}, [&](const Chapter& chapter) {
    if (chapter.kind == Chapter::OfTheory) return std::tuple(0, false, 0);
    const Value value = referee.value(chapter.model.line.start);
    const bool is_draw = value == Value::draw();
    return std::tuple(
        chapter.kind == Chapter::OfDefence ? 3
        : is_draw                          ? 2
                                           : 1,
        (chapter.side == first_winner) == is_draw,
        chapter.kind == Chapter::OfWholeWin ? std::numeric_limits<int>::max() : value.moves().count);
  });
  return chapters;
}

void note_phases_and_goals(Explainer& explainer, const DepthChart& chart, Chapter& chapter) {
  const EndingBook* const advice = book_for(explainer.books(), Target::Advice, chart.material, chart.winner);
  std::optional<Judge> judge;
  if (advice != nullptr) judge.emplace(*advice);
  const Line& line = chapter.model.line;
  for (std::size_t ply = 0; ply <= line.moves.size(); ++ply) {
    const Position position = line.first(ply).end();
    if (Material(position.board()) != chart.material || !position.has_legal_move()) return;
    if (position.turn() == chart.winner) {
      const int phase =
          1 + static_cast<int>(phase_at(chart.phases, explainer.referee().value(position).moves()));
      if (chapter.phases.empty() || phase > chapter.phases.back()) chapter.phases.push_back(phase);
    } else if (judge) {
      const GoalNumber goal =
          judge->goal_of(advice->player() == chart.winner ? position : position.with_colors_swapped());
      if (goal > 0 && goal < (chapter.goals.empty() ? no_goal : chapter.goals.back()))
        chapter.goals.push_back(goal);
    }
  }
}

void fit_into_a_study(std::vector<Chapter>& chapters) {
  std::erase_if(chapters,
                [](const Chapter& one) { return one.drills.empty() && one.kind != Chapter::OfTheory; });
  const auto drills_of = [](const Chapter& one) { return one.drills.size(); };
  std::size_t games = chapters.size();
  for (const Chapter& chapter : chapters) games += drills_of(chapter);
  for (; games > most_games_in_a_study; --games) {
    std::vector<Drill>& longest = std::ranges::max_element(chapters, {}, drills_of)->drills;
    if (longest.size() < 2) return;
    longest.pop_back();
  }
}

}  // namespace

Course course_for(Tablebase& tablebase, Bookshelf books, Material material) {
  require_few_men(material, "a course");
  // The specimens wander over the whole table.
  tablebase.keep_much_decoded();
  Referee referee(tablebase);
  Explainer explainer(referee, std::move(books));
  const std::vector<Color> winners = winners_in(tablebase, material);
  Course course{.material = material,
                .title = fmt::format("{}: {}", material.name(), describe(material, winners.front())),
                .introduction =
                    "Each chapter has one idea, the simplest first. It says what the idea is, shows it "
                    "with the typical mistake, and has drills against perfect play."};
  Workshop workshop(explainer, material);
  std::vector<Chapter> chapters = theory_chapters(workshop);
  const bool is_full = std::ssize(chapters) >= usual_chapters;
  const auto ideas =
      static_cast<std::size_t>(std::clamp(usual_chapters - static_cast<int>(chapters.size()), 1, 4));
  for (const Color winner : winners) {
    const std::string method = method_in_words(explainer.books(), material, winner);
    // The weaker side wins by accidents, unless a method says otherwise.
    const std::vector<Line> games = winner == winners.front() || !method.empty()
                                        ? sample_games(tablebase, referee, material, winner)
                                        : std::vector<Line>();
    // Aims that are only read off the games add nothing to a full theory.
    std::vector<Chapter> made =
        method.empty() && is_full ? std::vector<Chapter>() : stage_chapters(workshop, games);
    if (std::optional<Chapter> whole = whole_win_chapter(workshop, games)) made.push_back(*std::move(whole));
    for (Chapter& chapter : made) {
      if (winner != winners.front()) chapter.title += fmt::format(", for {}", name_of(winner));
      chapters.push_back(std::move(chapter));
    }
    if (winner == winners.front())
      std::ranges::move(idea_chapters(workshop, games, ideas), std::back_inserter(chapters));
    if (std::optional<Chapter> defence = defence_chapter(workshop, ~winner))
      chapters.push_back(*std::move(defence));
    course.introduction += method;
  }
  fit_into_a_study(chapters);
  std::map<Color, DepthChart> charts;
  for (Chapter& chapter : chapters) {
    const Position& start = chapter.model.line.start;
    if (referee.oracle_for(start).result_for(chapter.side, start) != Result::Win) continue;
    if (!charts.contains(chapter.side))
      charts.emplace(chapter.side, depth_chart(tablebase, explainer.books(), material, chapter.side));
    note_phases_and_goals(explainer, charts.at(chapter.side), chapter);
  }
  course.chapters = simplest_first(referee, std::move(chapters), winners.front());
  define_terms_in(course.chapters);
  return course;
}

}  // namespace endlore
