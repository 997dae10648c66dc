#include "explain/tutor/practice.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include "explain/moves/laws_text.hpp"
#include "explain/text/prose.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/notation/san.hpp"

namespace endlore {
namespace {

Result result_for(Color side, const Ruling& ruling) {
  return ruling.mover() == side ? ruling.result : ~ruling.result;
}

/// The ruling on the start. A win that best play cannot bring home in time is still worth practising.
Ruling opening_of(Referee& referee, const PracticeGame& practice) {
  const Game start(practice.line.start);
  Ruling ruling = ruling_on(referee, start, practice.pace());
  return ruling.law == Law::None ? ruling : ruling_on(referee, start.waiving_fifty_moves(), practice.pace());
}

std::string ending_by_the_rules(const Game& game, const Line& line) {
  switch (game.end()) {
    case Game::Checkmate: return fmt::format("{} is mated.", name_of(game.position().turn()));
    case Game::Stalemate: return "It is a draw by stalemate.";
    case Game::DeadPosition: return "It is a draw: neither side has the men to mate.";
    case Game::Repetition: return "It is a draw: the same position has stood three times.";
    case Game::FiftyMoves: return "It is a draw by the fifty-move rule.";
    case Game::None: break;
  }
  return line.moves.size() < longest_game_plies
             ? ""
             : fmt::format("It is a draw: a game may have {} moves.", longest_game_plies / 2);
}

/// For a win that has not been spoilt.
void judge_winning_drill(Referee& referee, const PracticeGame& practice, const Ruling& now,
                         Standing& standing) {
  const Material left(now.position().board());
  if (left != Material(practice.line.start.board())) {
    standing.ending = fmt::format("That leaves a win with {}.", describe(left, practice.player));
    return;
  }
  if (!practice.has_moved()) return;
  const std::size_t own = practice.line.moves.size() - (now.mover() == practice.player ? 2 : 1);
  const Position before = practice.line.first(own).end();
  const int moves_left = practice.terms.value().allowed.count - standing.played.count;
  ObjectiveSearch search = practice.search(referee);
  if (search.is_reached_by(before, practice.line.moves[own])) {
    standing.ending = "You have reached the target.";
  } else if (!search.can_force_by(before, practice.line.moves[own], moves_left + 1) &&
             !search.is_cut_short()) {
    standing.is_on_course = false;
    standing.ending =
        moves_left <= 0
            ? "The moves are used up."
            : fmt::format(
                  "You are still winning, but too slowly: you have {} left, and against the best defence it "
                  "now takes {}.",
                  number_of(moves_left, "move"),
                  practice.objective() != nullptr ? "more" : std::to_string(now.value.moves().count));
  }
}

void apply_terms(Referee& referee, const PracticeGame& practice, Result owed, const Ruling& now,
                 Standing& standing) {
  if (!standing.is_on_course) {
    standing.ending = owed == Result::Win ? "The win is gone." : "The draw is gone.";
  } else if (owed == Result::Win) {
    judge_winning_drill(referee, practice, now, standing);
  } else if (standing.played >= practice.terms.value().allowed) {
    standing.ending = "You have held out.";
  }
}

/// An objective is not counted as the table counts, so only a drill that is over has a score.
void score_by_objective(Referee& referee, const PracticeGame& practice, Standing& standing) {
  standing.optimal = {practice.search(referee)
                          .moves_needed(practice.line.start, standing.played.count)
                          .value_or(standing.played.count)};
  standing.given_up = {standing.is_over() ? standing.played.count - standing.optimal.count : 0};
}

/// As in "mate, or win the rook".
std::string ways_to_finish(const Board& board, Color winner) {
  std::vector<std::string> ways;
  if (board.men(winner, Pawn) != 0)
    ways.emplace_back(more_than_one(board.men(winner, Pawn)) ? "promote a pawn" : "promote the pawn");
  if (const Bitboard prey = board.men(~winner) & ~board.men(King); prey != 0)
    ways.push_back(more_than_one(prey) ? "win a man"
                                       : fmt::format("win the {}", name_of(board.at(first(prey)).role)));
  const bool has_piece = (board.men(winner) & ~board.men(King) & ~board.men(Pawn)) != 0;
  if (ways.empty()) return "give mate";
  if (has_piece) ways.emplace_back("mate");
  return listed(ways, "or") + ", and keep the win";
}

std::string outlook_of(const Ruling& now, Color player) {
  if (now.law != Law::None) return "It is now a d" + headline_of(now).substr(1) + ".";
  if (now.result == Result::Draw) return "It is now a draw.";
  const std::string doubt = now.doubt == Doubt::None ? "" : " " + remark_on(now.doubt);
  return fmt::format("You are {}: {} with best play.{}", now.winner() == player ? "winning" : "losing",
                     length_of(now, now.pace), doubt);
}

std::string summary_of(const Standing& standing, Result owed, std::string_view goal) {
  if (!standing.path_efficiency) return "You made no move.";
  const std::string played = number_of(standing.played.count, "move");
  const std::string lead = fmt::format("Path efficiency{}: {:.0f}%.", standing.is_over() ? "" : " so far",
                                       std::floor(100 * *standing.path_efficiency));
  if (!standing.is_on_course)
    return fmt::format("{} You did not {}.", lead,
                       owed == Result::Win ? "bring the win home" : "hold the draw");
  if (owed == Result::Draw) return fmt::format("{} You held the draw for {}.", lead, played);
  if (!standing.is_over())
    return standing.given_up.count == 0 ? lead
                                        : fmt::format("{} You are {} behind best play{}.", lead,
                                                      number_of(standing.given_up.count, "move"), goal);
  if (owed == Result::Loss && standing.result == "1/2-1/2") return lead + " You saved a lost game.";
  return fmt::format("{} You {} {}{}, where best play {} {}.", lead, owed == Result::Win ? "took" : "lasted",
                     played, goal, owed == Result::Win ? "takes" : "lasts", standing.optimal.count);
}

/// The referee's own choice costs nothing, though a trap may lose sooner.
int cost_of_move(Referee& referee, const Game& game, Move move, Metric pace) {
  const Ruling ruling = ruling_on(referee, game, pace);
  if (std::ranges::count(ruling.unknown_moves, move) > 0) return 0;
  const int cost = ruling.cost_of(ruling.rating(move)).count;
  return cost > 0 && ruling.at_stake == Result::Loss && ranked(referee, game, pace).best() == move ? 0 : cost;
}

void comment_on(const Case& one, PgnMove& written) {
  if (std::ranges::count(one.unknown_moves, written.move) > 0) return;
  const RuledMove& made = one.rating(written.move);
  const int lost = one.cost_of(made).count - one.cost_of(one.moves.front()).count;
  if (!one.keeps(made)) {
    written.nags = {blunder};
    written.comments = {fault_of(one, written.move)};
  } else if (lost > 0 && !is_optimal(one, made)) {
    written.nags = {dubious_move};
    written.comments = {fmt::format("{} is better by {} {}.", one.name(one.best()), number_of(lost, "move"),
                                    goal_of(one.pace_metric))};
  }
}

}  // namespace

ObjectiveSearch PracticeGame::search(Referee& referee) const {
  constexpr std::int64_t most_positions = 200'000;
  ObjectiveSearch made(referee.oracle_for(line.start), objective());
  made.limit_work(most_positions);
  return made;
}

Game game_of(Referee& referee, const PracticeGame& practice) {
  const Game game(practice.line);
  return opening_of(referee, practice).game.counts_fifty_moves() ? game : game.waiving_fifty_moves();
}

Standing standing_of(Referee& referee, const PracticeGame& practice) {
  const Ruling opening = opening_of(referee, practice);
  const Result owed = result_for(practice.player, opening);
  Standing standing;
  Game game = opening.game;
  for (const Move move : practice.line.moves) {
    if (game.position().turn() == practice.player) {
      ++standing.played.count;
      if (owed != Result::Draw) standing.given_up.count += cost_of_move(referee, game, move, practice.pace());
    }
    game.play(move);
  }
  standing.ending = ending_by_the_rules(game, practice.line);
  const Ruling now = ruling_on(referee, game, practice.pace());
  const bool is_drawn = standing.is_over() && game.end() != Game::Checkmate;
  if (standing.is_over()) standing.result = is_drawn ? "1/2-1/2" : now.mover() == White ? "0-1" : "1-0";
  standing.is_on_course = (is_drawn ? Result::Draw : result_for(practice.player, now)) >= owed;
  if (practice.terms && !standing.is_over()) apply_terms(referee, practice, owed, now, standing);
  if (practice.objective() != nullptr) score_by_objective(referee, practice, standing);
  const int over_best = owed == Result::Loss ? -standing.given_up.count : standing.given_up.count;
  standing.optimal = {std::max(0, standing.played.count - over_best)};
  // An unfinished game is scored as if best play followed.
  const int whole = standing.played.count + (standing.is_over() ? 0 : now.pace.moves().count);
  const auto [shorter, longer] = std::minmax({whole, std::max(0, whole - over_best)});
  if (standing.played.count > 0)
    standing.path_efficiency = standing.is_on_course ? shorter / static_cast<double>(longer) : 0;
  if (!standing.is_over() && !practice.terms) standing.outlook = outlook_of(now, practice.player);
  const bool counts_to_mate = opening.pace_metric == Metric::Dtm && owed == Result::Win;
  if (practice.terms && (!standing.is_over() || !standing.is_on_course)) return standing;
  standing.summary = summary_of(standing, owed, counts_to_mate ? " to mate" : "");
  return standing;
}

std::string task_of(Referee& referee, const PracticeGame& practice) {
  const Ruling opening = opening_of(referee, practice);
  const Result owed = result_for(practice.player, opening);
  const std::optional<DrillTerms>& terms = practice.terms;
  const std::string lead = fmt::format("You have {}.", name_of(practice.player));
  if (owed == Result::Draw) {
    return terms ? fmt::format("{} Hold the draw for {}.", lead, number_of(terms->allowed.count, "move"))
                 : lead + " The position is drawn: hold it.";
  }
  const Board& board = opening.position().board();
  std::vector<std::string> ends{"mate"};
  if (opening.pace_metric != Metric::Dtm) {
    if (more_than_one(board.men(~opening.winner()))) ends.emplace_back("a capture");
    if (board.men(opening.winner(), Pawn) != 0) ends.emplace_back("a promotion");
  }
  const std::string goal = listed(ends, "or");
  const int moves = opening.pace.moves().count;
  if (terms && owed == Result::Win) {
    const int needed =
        practice.search(referee).moves_needed(opening.position(), terms->allowed.count).value_or(moves);
    return fmt::format(
        "{} Within {}, {}. It can be done in {}.", lead, number_of(terms->allowed.count, "move"),
        terms->objective ? terms->objective->words : ways_to_finish(board, practice.player), needed);
  }
  return fmt::format("{} {} Best play takes {}{} to {}.{}", lead,
                     owed == Result::Win ? "The position is won." : "The position is lost: hold out.",
                     opening.pace.plies().count > opening.game.plies_left() ? "at least " : "",
                     number_of(moves, "move"), goal,
                     opening.game.counts_fifty_moves()
                         ? ""
                         : " The fifty-move rule is waived, since even best play cannot win within it.");
}

Move typed_move(const Position& position, std::string_view text) {
  constexpr std::size_t most_listed = 10;
  try {
    return parse_move(position, text);
  } catch (const IllegalMove&) {
    std::vector<std::string> legal;
    for (const Move move : position.legal_moves()) legal.push_back(to_san(position, move));
    const bool lists = !legal.empty() && legal.size() <= most_listed;
    throw IllegalMove(fmt::format(
        "{} is not legal here{}", cited(text),
        lists ? fmt::format(": {} can play {}", name_of(position.turn()), listed(legal, "or")) : ""));
  }
}

std::string to_pgn(const PracticeGame& practice, Explainer& explainer, std::time_t when) {
  const Position& start = practice.line.start;
  const Standing standing = standing_of(explainer.referee(), practice);
  PgnGame pgn = game_from(start, "Practice in " + Material(start.board()).name());
  set_result(pgn, standing.result);
  std::ranges::find(pgn.tags, "Date", &PgnGame::Tag::name)->value =
      fmt::format("{:%Y.%m.%d}", fmt::localtime(when));
  std::ranges::find(pgn.tags, name_of(~practice.player), &PgnGame::Tag::name)->value = "endlore";
  for (Game game = opening_of(explainer.referee(), practice).game; const Move move : practice.line.moves) {
    PgnMove& written = pgn.moves.emplace_back(PgnMove{.move = move});
    if (game.position().turn() == practice.player)
      comment_on(explainer.case_of(game, practice.pace()), written);
    game.play(move);
  }
  (pgn.moves.empty() ? pgn.comments : pgn.moves.back().comments)
      .push_back(standing.ending + " " + standing.summary);
  return to_pgn(pgn);
}

}  // namespace endlore
