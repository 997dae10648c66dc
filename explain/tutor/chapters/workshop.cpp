#include "explain/tutor/chapters/workshop.hpp"

#include "explain/moves/preference.hpp"
#include "explain/tutor/chapters/milestones.hpp"
#include "explain/tutor/opponent.hpp"
#include "solver/chess/placing.hpp"

namespace endlore {
namespace {

/// A drill's objective must be found within so many positions, so that each of the student's moves is judged
/// quickly.
constexpr std::int64_t work_for_a_drill = 6000;
constexpr std::size_t most_repeats = 2;

/// How many king's steps the men must take in all to turn one position into the nearest reflection of the
/// other.
int steps_between(const Position& one, const Position& other) {
  int least = std::numeric_limits<int>::max();
  for (int number = 0; number < reflections_of(other.board()); ++number) {
    const Board image = reflection(other, number).board();
    int sum = 0;
    for (const Square square : Squares(one.board().occupied())) {
      int nearest = 7;
      for (const Square twin : Squares(image.men(one.board().at(square))))
        nearest = std::min(nearest, distance(square, twin));
      sum += nearest;
    }
    least = std::min(least, sum);
  }
  return least;
}

/// Reflections and, with pawns, shifts to the side.
std::vector<Position> images_of(const Position& position) {
  const Board& board = position.board();
  std::vector<Position> images;
  for (const int files : board.men(Pawn) == 0 ? std::vector<int>() : std::vector{2, -2, 1, -1}) {
    Board shifted;
    for (const Square square : Squares(board.occupied())) {
      if (on_board(file_of(square) + files, 0)) shifted.put(board.at(square), square_at(square + files));
    }
    if (count(shifted.occupied()) == count(board.occupied()))
      images.push_back(Position::trusted(shifted, position.turn()));
  }
  for (const int number : {1, 6, 3}) {
    if (number < reflections_of(board))
      images.insert(images.begin() + (number == 1 && !images.empty() ? 1 : std::ssize(images)),
                    reflection(position, number));
  }
  return images;
}

}  // namespace

void Workshop::show(const Line& line) {
  seen_.push_back(line.start);
  for (const Move move : line.moves) seen_.push_back(seen_.back().after(move));
}

bool Workshop::is_fresh(const Position& position) const {
  return std::ranges::none_of(seen_, [&](const Position& known) {
    return Material(known.board()) == material_ && steps_between(position, known) < 2;
  });
}

Drill Workshop::drill_on(const Line& solution, const DrillTerms& terms) {
  return {solution.start, terms, task_of(referee(), {{solution.start}, solution.start.turn(), terms}),
          solution,
          terms.objective && terms.objective->formation.matches(solution.end())
              ? squares_to_aim_for(*terms.objective, solution.end())
              : 0};
}

std::optional<Drill> Workshop::drill_to_win(const Position& start, const std::optional<Objective>& objective,
                                            int least, int most) {
  if (objective && objective->formation.matches(start)) return std::nullopt;
  ObjectiveSearch search(referee().oracle_for(start), objective ? &*objective : nullptr);
  search.limit_work(work_for_a_drill);
  const std::optional<int> needed = search.moves_needed(start, most);
  if (!needed || *needed < least || search.is_cut_short()) return std::nullopt;
  const int spare = objective ? 2 : std::max(2, *needed / 2);
  PracticeGame game{{Position::trusted(start.board(), start.turn())},
                    start.turn(),
                    DrillTerms{{std::min(*needed + spare, fifty_move_limit.count / 2)}, objective}};
  for (bool is_done = false; !is_done;) {
    const Position now = game.line.end();
    const Move move = best_move_in(referee(), game);
    is_done = now.turn() == game.player ? search.is_reached_by(now, move) : now.is_conversion(move);
    game.line.moves.push_back(move);
    if (std::ssize(game.line.moves) > std::ptrdiff_t{2} * *needed) return std::nullopt;
  }
  Drill drill = drill_on(game.line, *game.terms);
  drill.depth_left = {referee().value(start).moves().count - *needed};
  return drill;
}

std::optional<Drill> Workshop::drill_to_hold(const Position& start, const Formation* way) {
  if (referee().value(start) != Value::draw()) return std::nullopt;
  Line line{Position::trusted(start.board(), start.turn())};
  for (Game game(line); game.end() == Game::None && line.moves.size() + 1 < std::size_t{2} * moves_to_hold;
       game.play(line.moves.back())) {
    const Position& now = game.position();
    if (now.turn() != start.turn()) {
      line.moves.push_back(opponents_move(referee(), game, Metric::Dtc));
      continue;
    }
    const Ruling ruling = ranked(referee(), game, Metric::Dtc);
    std::vector<Move> planned;
    for (const RuledMove& rated : ruling.moves) {
      if (way != nullptr && ruling.keeps(rated) && way->matches(now.after(rated.move), rated.move.arrives))
        planned.push_back(rated.move);
    }
    // A plan allows checks, and shows best without them.
    std::ranges::stable_partition(planned, [&](Move move) { return !now.after(move).in_check(); });
    line.moves.push_back(planned.empty() || now.is_conversion(ruling.best()) ? ruling.best()
                                                                             : planned.front());
  }
  return line.moves.empty() ? std::nullopt : std::optional(drill_on(line, {{moves_to_hold}}));
}

bool Workshop::is_as_hard(const Position& position, const Drill& drill) {
  if (key_of(position) == key_of(drill.start)) return true;
  Oracle& oracle = referee().oracle_for(position);
  if (oracle.result(position) != oracle.result(drill.start)) return false;
  if (oracle.result(position) == Result::Draw)
    return std::abs(risk_in(oracle, position) - risk_in(oracle, drill.start)) < 0.1;
  const int needed = (static_cast<int>(drill.solution.moves.size()) + 1) / 2;
  return drill_to_win(position, drill.terms.objective, needed, needed).has_value();
}

void Workshop::add(Drill drill, Chapter& chapter, const Formation* family) {
  for (const Position& image : images_of(drill.start)) {
    if (family != nullptr && key_of(image) != key_of(drill.start) && !family->matches(image)) continue;
    if (drill.again.size() < most_repeats && image != drill.start &&
        std::ranges::count(drill.again, image) == 0 && is_as_hard(image, drill))
      drill.again.push_back(image);
  }
  seen_.push_back(drill.start);
  chapter.drills.push_back(std::move(drill));
}

}  // namespace endlore
