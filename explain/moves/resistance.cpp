// What a move is worth to the side that the table has as lost.

#include <fmt/core.h>

#include "explain/moves/case.hpp"
#include "explain/moves/laws_text.hpp"
#include "explain/moves/narration.hpp"
#include "explain/text/prose.hpp"

namespace endlore {
namespace {

/// Completes "It ...". Empty if the move only holds out.
std::string hope_in(const Case& one, Move move) {
  const Position after = one.position().after(move);
  const std::optional<Move> bait = trap_set_by(one.referee, one.position(), move);
  if (!bait) return "";
  const bool draws = one.referee.value(after.after(*bait)) == Value::draw();
  return fmt::format("sets a trap: {} would {}", to_san(after, *bait), draws ? "only draw" : "lose");
}

std::string praise_of(const Case& one, const RuledMove& rated) {
  if (one.moves.size() == 1) return "it is the only legal move";
  if (rated.law == Law::FiftyMoves && one.game.after(rated.move).end() == Game::None)
    return "it keeps the draw by the fifty-move rule";
  if (rated.law != Law::None) return "it " + how_a_law_draws(one, rated);
  if (const std::string hope = hope_in(one, rated.move); !hope.empty())
    return "every move loses, but it " + hope;
  if (one.cost_of(rated).count == 0) return "every move loses, and none resists longer";
  if (takes_what_hangs(one.position(), rated.move)) return "every move loses, but it takes what hangs";
  return rated.value == one.value ? "every move loses, and none puts off a capture or a promotion for longer"
                                  : "every move loses, but it stops the pawn for now";
}

/// As in "Kd5 holds out 2 moves longer".
std::string better_than(const Case& one, const RuledMove& rated) {
  const RuledMove& best = one.moves.front();
  const int longer = one.cost_of(rated).count - one.cost_of(best).count;
  if (const std::string hope = hope_in(one, best.move); !hope.empty())
    return one.name(best.move) + " " + hope;
  if (longer > 0)
    return fmt::format("{} holds out {} longer{}", one.name(best.move), number_of(longer, "move"),
                       one.pace_metric == Metric::Dtm
                           ? " against mate"
                           : fmt::format(", counting {}", goal_of(one.pace_metric)));
  return one.name(best.move) +
         (takes_what_hangs(one.position(), best.move) ? " takes what hangs" : " gives more trouble");
}

}  // namespace

void add_resistance(const Case& one, Move move, bool shows_lines, Explanation& explanation) {
  const RuledMove& rated = one.rating(move);
  const bool is_best = is_optimal(one, rated);
  explanation.verdict = is_best ? Verdict::Optimal : Verdict::Slow;
  explanation.open(is_best ? fmt::format("{} is optimal: {}.", one.name(move), praise_of(one, rated))
                           : fmt::format("{} {}, but {}.", one.name(move),
                                         rated.law == Law::None ? "loses like every move"
                                                                : "still draws by the fifty-move rule",
                                         better_than(one, rated)),
                   marks_of(move));
  tell_effects(one.position(), is_best ? move : one.best(), is_best ? "It" : one.name(one.best()),
               explanation);
  if (move == one.best() && one.cost_of(rated).count > 0) {
    const RuledMove& longest = *std::ranges::find(one.moves, one.pace, &RuledMove::pace);
    explanation.append(fmt::format("Against perfect play, {} lasts {} longer.", one.name(longest.move),
                                   number_of(one.cost_of(rated).count, "move")),
                       marks_of(longest.move));
  }
  if (!shows_lines || (rated.law != Law::None && one.game.after(move).end() != Game::None)) return;
  const Line line = one.line_from(move);
  if (line.moves.size() > 1 && rated.law == Law::None) {
    if (!is_best) explanation.append(fmt::format("Suppose {}.", one.name(move)), marks_of(move));
    tell_reply(one, move, explanation);
  }
  explanation.open(
      fmt::format("{} is {}{}", rated.law == Law::FiftyMoves ? "Without the rule, best play" : "Best play",
                  explanation.show({line}), upshot_of(line, one.winner())),
      marks_of(line));
}

}  // namespace endlore
