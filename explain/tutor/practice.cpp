#include "explain/tutor/practice.hpp"

#include <fmt/core.h>

#include "explain/text/prose.hpp"
#include "explain/tutor/opponent.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/chess/notation/san.hpp"

namespace endlore {
namespace {

Result result_for(Color side, const Position& position, Value value) {
  return position.turn() == side ? value.result() : static_cast<Result>(2 - static_cast<int>(value.result()));
}

/// A win that best play cannot bring home in time is still worth practising.
bool waives_fifty_moves(Oracle& oracle, const Position& start) {
  const int plies = oracle.value(start).plies().count;
  return plies > 0 && plies + start.setup().halfmove_clock > fifty_move_limit.count;
}

std::string ending_by_the_rules(Oracle& oracle, const Line& line) {
  const Position end = line.end();
  if (end.is_checkmate()) return fmt::format("{} is mated.", name_of(end.turn()));
  if (end.is_stalemate()) return "It is a draw by stalemate.";
  if (cannot_mate(end.board())) return "It is a draw: neither side has the men to mate.";
  if (occurrences_of_end(line) >= 3) return "It is a draw: the same position has stood three times.";
  if (end.setup().halfmove_clock >= fifty_move_limit.count && !waives_fifty_moves(oracle, line.start))
    return "It is a draw by the fifty-move rule.";
  if (line.moves.size() >= longest_game_plies)
    return fmt::format("It is a draw: a game may have {} moves.", longest_game_plies / 2);
  return "";
}

void apply_terms(const PracticeGame& game, DrillTerms terms, Result owed, Value now, Standing& standing) {
  const Position end = game.line.end();
  const bool has_converted = Material(end.board()) != Material(game.line.start.board());
  const bool is_at_target =
      end.turn() != game.player && terms.target.count > 0 && now.moves() <= terms.target;
  if (!standing.is_on_course) {
    standing.ending = owed == Result::Win ? "The win is gone." : "The draw is gone.";
  } else if (owed == Result::Win && (has_converted || is_at_target)) {
    standing.ending = has_converted ? fmt::format("That leaves a win with {}.",
                                                  describe(Material(end.board()), game.player))
                                    : "You have reached a phase that you know.";
  } else if (standing.played >= terms.allowed) {
    standing.is_on_course = owed != Result::Win;
    standing.ending = standing.is_on_course ? "You have held out." : "The moves are used up.";
  }
}

}  // namespace

Standing standing_of(Oracle& oracle, const PracticeGame& game) {
  const Result owed = result_for(game.player, game.line.start, oracle.value(game.line.start));
  Standing standing{.ending = ending_by_the_rules(oracle, game.line)};
  int moves_over_best = 0;
  Position position = game.line.start;
  for (const Move move : game.line.moves) {
    if (position.turn() == game.player) {
      ++standing.played.count;
      const Value best = oracle.value(position);
      const Value made = rate(oracle, position, move).value;
      if (made.result() == owed) moves_over_best += made.moves().count - best.moves().count;
    }
    position = position.after(move);
  }
  const Value now = oracle.value(position);
  const bool is_drawn = standing.is_over() && !position.is_checkmate();
  if (standing.is_over()) standing.result = is_drawn ? "1/2-1/2" : position.turn() == White ? "0-1" : "1-0";
  standing.is_on_course = (is_drawn ? Result::Draw : result_for(game.player, position, now)) >= owed;
  if (game.terms && !standing.is_over()) apply_terms(game, *game.terms, owed, now, standing);
  standing.optimal = {std::max(0, standing.played.count - moves_over_best)};
  standing.given_up = {std::abs(moves_over_best)};
  // An unfinished game is scored as if best play followed.
  const int target = game.terms ? game.terms->target.count : 0;
  const int whole =
      standing.played.count + (standing.is_over() ? 0 : std::max(0, now.moves().count - target));
  const auto [shorter, longer] = std::minmax({whole, std::max(0, whole - moves_over_best)});
  if (standing.played.count > 0)
    standing.path_efficiency = standing.is_on_course ? shorter / static_cast<double>(longer) : 0;
  return standing;
}

std::string task_of(Oracle& oracle, const PracticeGame& game) {
  const Position& start = game.line.start;
  const Value value = oracle.value(start);
  const Result owed = result_for(game.player, start, value);
  const std::string lead = fmt::format("You have {}.", name_of(game.player));
  if (owed == Result::Draw) {
    return game.terms
               ? fmt::format("{} Hold the draw for {}.", lead, number_of(game.terms->allowed.count, "move"))
               : lead + " The position is drawn: hold it.";
  }
  const Color winner = owed == Result::Win ? game.player : ~game.player;
  std::vector<std::string> ends{"mate"};
  if (more_than_one(start.board().men(~winner))) ends.emplace_back("a capture");
  if ((start.board().men(winner) & start.board().men(Pawn)) != 0) ends.emplace_back("a promotion");
  const std::string goal = listed(ends, "or");
  if (game.terms && owed == Result::Win) {
    const int target = game.terms->target.count;
    return fmt::format("{} Within {}, {}. Best play needs {}.", lead,
                       number_of(game.terms->allowed.count, "move"),
                       target == 0 ? "force " + goal : "reach a win in " + number_of(target, "move"),
                       value.moves().count - target);
  }
  return fmt::format("{} {} Best play takes {} to {}.{}", lead,
                     owed == Result::Win ? "The position is won." : "The position is lost: hold out.",
                     number_of(value.moves().count, "move"), goal,
                     waives_fifty_moves(oracle, start) ? " The fifty-move rule is waived." : "");
}

std::string outlook_of(Oracle& oracle, const PracticeGame& game) {
  if (standing_of(oracle, game).is_over()) return "";
  const Position end = game.line.end();
  const Value value = oracle.value(end);
  const Result result = result_for(game.player, end, value);
  if (result == Result::Draw) return "It is now a draw.";
  return fmt::format("You now {} in {} of best play.", result == Result::Win ? "win" : "lose",
                     number_of(value.moves().count, "move"));
}

std::string summary_of(Oracle& oracle, const PracticeGame& game) {
  const Standing standing = standing_of(oracle, game);
  if (!standing.path_efficiency) return "You made no move.";
  const Result owed = result_for(game.player, game.line.start, oracle.value(game.line.start));
  const std::string played = number_of(standing.played.count, "move");
  const std::string lead = fmt::format("Path efficiency{}: {:.0f}%.", standing.is_over() ? "" : " so far",
                                       std::floor(100 * *standing.path_efficiency));
  if (!standing.is_on_course)
    return fmt::format("{} You did not {}.", lead,
                       owed == Result::Win ? "bring the win home" : "hold the draw");
  if (owed == Result::Draw) return fmt::format("{} You held the draw for {}.", lead, played);
  if (!standing.is_over())
    return standing.given_up.count == 0 ? lead
                                        : fmt::format("{} You are {} behind best play.", lead,
                                                      number_of(standing.given_up.count, "move"));
  return fmt::format("{} You {} {}, where best play {} {}.", lead, owed == Result::Win ? "took" : "lasted",
                     played, owed == Result::Win ? "takes" : "lasts", standing.optimal.count);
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

std::string to_pgn(const PracticeGame& game, Explainer& explainer) {
  Oracle& oracle = explainer.case_of(game.line.start).oracle;
  const Standing standing = standing_of(oracle, game);
  PgnGame pgn = game_from(game.line.start, "Practice in " + Material(game.line.start.board()).name());
  set_result(pgn, standing.result);
  std::ranges::find(pgn.tags, name_of(~game.player), &PgnGame::Tag::name)->value = "endlore";
  for (Position position = game.line.start; const Move move : game.line.moves) {
    PgnMove& written = pgn.moves.emplace_back(PgnMove{.move = move});
    const Case one = explainer.case_of(position);
    const Value made = one.rating(move).value;
    if (made.result() != one.value.result()) {
      written.nags = {4};
      written.comments = {explainer.fault_of(position, move)};
    } else if (const int lost = gap(made.moves().count, one.value.moves().count); lost > 0) {
      written.nags = {6};
      written.comments = {fmt::format(
          "{} is better by {}.", one.name(clearest_best_move(position, one.moves)), number_of(lost, "move"))};
    }
    position = position.after(move);
  }
  (pgn.moves.empty() ? pgn.comments : pgn.moves.back().comments)
      .push_back(standing.ending + " " + summary_of(oracle, game));
  return to_pgn(pgn);
}

}  // namespace endlore
