#include "explain/tutor/course.hpp"

#include <fmt/core.h>
#include <set>

#include "explain/books/goal_words.hpp"
#include "explain/text/prose.hpp"
#include "explain/tutor/defences.hpp"
#include "solver/base/error.hpp"
#include "solver/chess/placing.hpp"
#include "solver/query/statistics.hpp"
#include "solver/query/zone.hpp"

namespace endlore {
namespace {

/// A side with only shorter wins has tricks, and no method.
constexpr std::size_t least_long_win = 6;
constexpr int shortest_lesson = 3;
/// Of a ladder with more goals, a line names only some.
constexpr std::size_t most_goals_all_named = 20;
constexpr int longest_drill = 10;
constexpr int longest_whole_game = 35;
constexpr std::size_t drills_in_a_draw = 3;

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

Drill drill_from(Referee& referee, const Line& solution, DrillTerms terms) {
  return {solution.start, terms, task_of(referee, {{solution.start}, solution.start.turn(), terms}),
          solution};
}

/// From the winner's position so many moves before the end, in one of its reflections.
Line last_moves_of(const Specimen& specimen, int moves, int image) {
  const Line& whole = specimen.line;
  const auto cut = whole.moves.begin() + (2 * ((std::ssize(whole.moves) + 1) / 2 - moves));
  const Symmetry symmetry = Symmetry::numbered(image % reflections_of(whole.start.board()));
  const Position start = Line{whole.start, {whole.moves.begin(), cut}}.end();
  Line line{.start = Position::trusted(start.board().transformed(symmetry), start.turn())};
  for (const Move move : std::span(cut, whole.moves.end()))
    line.moves.push_back({symmetry(move.from), symmetry(move.to), move.kind, move.arrives});
  return line;
}

/// A phase that is too short for a lesson joins the one before it.
DepthChart with_short_phases_joined(DepthChart chart) {
  Phases& phases = chart.phases;
  for (std::size_t number = phases.size() - 1; number > 0; --number) {
    if (phases[number].deepest.count - phases[number].shallowest.count + 1 >= shortest_lesson) continue;
    phases[number - 1].shallowest = phases[number].shallowest;
    phases.erase(phases.begin() + static_cast<std::ptrdiff_t>(number));
  }
  return chart;
}

std::string facts_of(const std::vector<Landmark>& landmarks, int Landmark::* value) {
  std::vector<std::string> facts;
  facts.reserve(landmarks.size());
  for (const Landmark& one : landmarks) facts.push_back(one.attribute->say({one.*value, one.*value}));
  return joined(facts, ", and ");
}

/// The chapters on one side's wins.
class WinningPart {
 public:
  WinningPart(Tablebase& tablebase, Explainer& explainer, Material material, Color winner)
      : explainer_(explainer),
        referee_(explainer.referee()),
        vocabulary_(Vocabulary(material).for_play()),
        whole_(depth_chart(tablebase, explainer.books(), material, winner)),
        chart_(with_short_phases_joined(whole_)),
        advice_(book_for(explainer.books(), Target::Advice, material, winner)),
        sample_(sample_specimens(tablebase, referee_, chart_, advice_)) {}

  void add_to(Course& course, bool names_the_side) {
    const std::vector<Specimen> chosen = chosen_specimens(referee_, sample_, 3);
    for (const Specimen& specimen : chosen) {
      Chapter chapter = chapter_on(specimen);
      if (names_the_side) chapter.title = fmt::format("{} wins. {}", name_of(chart_.winner), chapter.title);
      course.chapters.push_back(std::move(chapter));
    }
    add_whole_game(chosen.back(), course.chapters.back());
    course.introduction +=
        fmt::format(" {}'s wins take up to {} so counted, and fall into {}.", name_of(chart_.winner),
                    number_of(chart_.wins.size() - 1, "move"), number_of(whole_.phases.size(), "phase"));
    course.introduction += method();
  }

 private:
  Line line_from(const Position& position, Move first) {
    return explainer_.case_of(Game(position).waiving_fifty_moves(), Metric::Dtc).line_from(first);
  }

  /// As it stands on the board after a ply of the line.
  std::string goal_at(const Line& line, std::size_t ply, GoalNumber goal) const {
    const bool is_swapped = advice_->player() != chart_.winner;
    const Position after =
        Line{line.start, {line.moves.begin(), line.moves.begin() + static_cast<std::ptrdiff_t>(ply) + 1}}
            .end();
    const Position seen = is_swapped ? after.with_colors_swapped() : after;
    return goal_in_words(*advice_, goal, Judge(*advice_).rank_of(seen), seen, is_swapped);
  }

  /// A page that the user gives comes before the advice.
  std::string method() const {
    const EndingBook* const page =
        book_for(explainer_.books(), Target::Stages, chart_.material, chart_.winner);
    const EndingBook* const book = page != nullptr ? page : advice_;
    if (book == nullptr || book->stages().empty()) return "";
    std::string text = fmt::format(" The method has {}.", number_of(book->stages().size(), "stage"));
    for (int number = 0; const std::string& step : method_of(*book, book->player() != chart_.winner))
      text += fmt::format(" {}. {}", ++number, step);
    return text;
  }

  Chapter chapter_on(const Specimen& specimen) {
    const std::vector<Landmark> landmarks = landmarks_of(sample_, specimen.phase, vocabulary_);
    Line line = specimen.line;
    // A conversion shows its point only when the captures are over.
    if (Material(line.end().board()) != chart_.material) {
      const Move last = line.moves.back();
      line.moves.pop_back();
      std::ranges::copy(line_from(line.end(), last).moves, std::back_inserter(line.moves));
    }
    std::map<std::size_t, std::string> goals;
    std::vector<int> numbers;
    for (const auto& [ply, goal] : specimen.goals) {
      if (advice_->advice()->goals.size() <= most_goals_all_named || goals.empty() ||
          ply >= goals.rbegin()->first + 10)
        goals[ply] = goal_at(specimen.line, ply, goal);
      numbers.push_back(goal);
    }
    const int earlier = chapters_in_phase_[specimen.phase]++;
    const std::vector<int> phases = phases_within(chart_.phases[specimen.phase]);
    Chapter chapter{
        .title = fmt::format("Phase{} {} of {}: {}", phases.size() > 1 ? "s" : "",
                             joined(numerals_of(phases), " and "), whole_.phases.size(),
                             earlier > 0 ? "a second example" : theme_of(specimen, landmarks)),
        .introduction = introduction_to(specimen, earlier > 0 ? std::vector<Landmark>() : landmarks),
        .phases = phases,
        .line = line,
        .notes = notes_on(explainer_, line, landmarks, goals),
        .goals = numbers};
    const std::string upshot = upshot_of(line, chart_.winner);
    std::string& last_words = chapter.notes.back().text;
    if (!upshot.empty())
      last_words += fmt::format(" {} is left with a won ending: {}.", name_of(chart_.winner),
                                describe(Material(line.end().board()), chart_.winner));
    if (specimen.phase + 1 < chart_.phases.size())
      last_words += fmt::format(" Phase {} begins, which you know.", phases.back() + 1);
    add_drills(specimen, chapter);
    for (Drill& drill : chapter.drills) {
      if (drill.terms.target.count > 0 && !landmarks.empty())
        drill.aim = fmt::format("Typically, by then, {}.", facts_of(landmarks, &Landmark::to));
    }
    return chapter;
  }

  std::vector<int> phases_within(const Phase& joined) const {
    std::vector<int> numbers;
    for (std::size_t phase = phase_at(whole_.phases, joined.deepest);
         phase <= phase_at(whole_.phases, joined.shallowest); ++phase)
      numbers.push_back(static_cast<int>(phase) + 1);
    return numbers;
  }

  std::string theme_of(const Specimen& specimen, const std::vector<Landmark>& landmarks) {
    if (specimen.phase + 1 == chart_.phases.size()) {
      const Material left(specimen.line.end().board());
      for (const Piece man : chart_.material.pieces()) {
        if (left.count(man) >= chart_.material.count(man)) continue;
        if (man.color != chart_.winner) return fmt::format("winning the {}", name_of(man.role));
        return man.role == Pawn && left.men() == chart_.material.men() ? "promoting the pawn" : "simplifying";
      }
      return "giving mate";
    }
    for (const Landmark& landmark : landmarks) {
      if (themes_.insert(landmark.theme).second) return std::string(landmark.theme);
    }
    return std::string(landmarks.empty() ? "manoeuvring" : landmarks.front().theme);
  }

  std::string introduction_to(const Specimen& specimen, const std::vector<Landmark>& landmarks) const {
    const Phase& phase = chart_.phases[specimen.phase];
    std::string text = fmt::format("{} plays and wins, with {} to mate, a capture or a promotion.",
                                   name_of(chart_.winner), number_of(specimen.depth.count, "move"));
    if (phase.shallowest.count > 1)
      text += fmt::format(" This phase lasts until that takes only {}.",
                          number_of(phase.shallowest.count - 1, "move"));
    if (landmarks.empty()) return text;
    return text + fmt::format(" Typically, when the phase begins, {}. Near its end, {}.",
                              facts_of(landmarks, &Landmark::from), facts_of(landmarks, &Landmark::to));
  }

  /// Each starts further from the end of the phase, and as far as can be from what the student has seen.
  void add_drills(const Specimen& specimen, Chapter& chapter) {
    const Moves target{chart_.phases[specimen.phase].shallowest.count - 1};
    const int longest = std::min(specimen.depth.count - target.count, longest_drill);
    for (Position position = specimen.line.start; const Move move : specimen.line.moves)
      seen_.push_back(std::exchange(position, position.after(move)));
    for (const int moves :
         {std::min(2, longest), std::min(longest, std::max(2, (longest + 2) / 2)), longest}) {
      std::pair<double, std::optional<Line>> best;
      for (const Specimen& other : sample_) {
        const bool has_en_passant = std::ranges::count(other.line.moves, Move::EnPassant, &Move::kind) > 0;
        if (other.phase != specimen.phase || other.depth.count - target.count < moves || has_en_passant)
          continue;
        Line line = last_moves_of(other, moves, static_cast<int>(seen_.size()));
        double remoteness = 8;
        for (const Position& known : seen_)
          remoteness = std::min(remoteness, distance_between(line.start, known));
        const double merit =
            std::min(remoteness, 1.5) * (is_quiet(line.start) ? 1 : 0.3) * (other.is_sequel ? 1.5 : 1);
        if (merit > best.first) best = {merit, std::move(line)};
      }
      if (!best.second) continue;
      seen_.push_back(best.second->start);
      chapter.drills.push_back(
          drill_from(referee_, *best.second, {target, {moves + std::max(2, moves / 2)}}));
    }
  }

  void add_whole_game(const Specimen& deepest, Chapter& chapter) {
    const auto remoteness = [&](const Specimen& one) {
      return std::tuple(one.phase == deepest.phase, is_quiet(one.line.start),
                        distance_between(one.line.start, deepest.line.start));
    };
    const Specimen& start = *std::ranges::max_element(sample_, {}, remoteness);
    if (start.depth.count > longest_whole_game || chart_.phases.size() == 1) return;
    const Move first = start.line.moves.front();
    Drill drill = drill_from(referee_, line_from(start.line.start, first),
                             {{0}, {std::min(2 * start.depth.count, fifty_move_limit.count / 2)}});
    drill.task = "Now the whole win. " + drill.task;
    chapter.drills.push_back(std::move(drill));
  }

  Explainer& explainer_;
  Referee& referee_;
  Vocabulary vocabulary_;
  DepthChart whole_;
  /// Its phases are those of the specimens.
  DepthChart chart_;
  const EndingBook* advice_;
  std::vector<Specimen> sample_;
  std::map<std::size_t, int> chapters_in_phase_;
  std::set<std::string_view> themes_;
  std::vector<Position> seen_;
};

void add_defence(Explainer& explainer, Color defender, Course& course) {
  const std::vector<Line> games =
      testing_defences(explainer.referee(), course.material, defender, 1 + drills_in_a_draw);
  if (games.size() < 2) return;
  Chapter chapter{.title = fmt::format("{} holds the draw", name_of(defender)),
                  .introduction = fmt::format(
                      "{} plays and draws. {} sets the hardest problems that he can, and most answers lose.",
                      name_of(defender), name_of(~defender)),
                  .phases = {},
                  .line = games.front(),
                  .notes = notes_on(explainer, games.front(), {}, {})};
  for (const Line& game : std::span(games).subspan(1))
    chapter.drills.push_back(
        drill_from(explainer.referee(), game, {{0}, {(static_cast<int>(game.moves.size()) + 1) / 2}}));
  course.chapters.push_back(std::move(chapter));
}

}  // namespace

Course course_for(Tablebase& tablebase, std::vector<EndingBook> own_books, Material material) {
  // The specimens wander over the whole table.
  Referee referee(tablebase, {}, Metric::Dtc, std::size_t{512} << 20);
  Explainer explainer(referee, std::move(own_books));
  const std::vector<Color> winners = winners_in(tablebase, material);
  Course course{.material = material,
                .title = fmt::format("{}: {}", material.name(), describe(material, winners.front())),
                .introduction =
                    "The course starts at the end of the win and works back, so that each phase leads into "
                    "one that you know. Moves are counted to mate, a capture or a promotion."};
  for (const Color winner : winners)
    WinningPart(tablebase, explainer, material, winner).add_to(course, winners.size() > 1);
  for (const Color winner : winners) add_defence(explainer, ~winner, course);
  return course;
}

}  // namespace endlore
