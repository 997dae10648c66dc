#include "explain/moves/laws_text.hpp"

#include <fmt/core.h>

#include "explain/text/prose.hpp"

namespace endlore {
namespace {

std::string moves_left_in(const Game& game, Color winner) {
  const int left = game.moves_left(winner);
  return fmt::format("{} has {} left for mate, a capture or a pawn move", name_of(winner),
                     left == 0 ? "no move" : number_of(left, "move"));
}

std::string remarks_on_a_draw(const Ruling& ruling) {
  const Game strict(ruling.position());
  const std::string table =
      fmt::format("{} would win: {}.", name_of(ruling.winner()), length_of(ruling, ruling.pace));
  if (ruling.law == Law::Repetition) return "But for that, " + table;
  std::string cause;
  if (strict.plies_left() == fifty_move_limit.count) {
    cause = "Even with best play, fifty moves pass with no mate, capture or pawn move.";
  } else if (strict.plies_left() > 0) {
    cause = moves_left_in(strict, ruling.winner()) + ", and cannot win in that time.";
  } else {
    cause = "Fifty moves have passed with no capture or pawn move.";
  }
  return fmt::format(
      "{} Without the rule, {}{}", cause, table,
      ruling.game.counts_fifty_moves() ? "" : " What follows sets the rule aside, to show how.");
}

}  // namespace

std::string length_of(const Ruling& ruling, Value pace) {
  const std::string moves = number_of(pace.moves().count, "move");
  if (ruling.pace_metric != Metric::Dtm)
    return fmt::format("{} {}", pace.moves().count == 0 ? "1 move" : moves, goal_of(ruling.pace_metric));
  // The table's mate may have to wait for a capture or a pawn move that restarts the count.
  const bool may_wait = ruling.law == Law::None && pace.plies().count > ruling.game.plies_left();
  const bool may_be_sooner = !ruling.unknown_moves.empty() && pace.moves().count > 1;
  return fmt::format("mate in {}{}", may_wait ? "at least " : may_be_sooner ? "at most " : "", moves);
}

std::string headline_of(const Ruling& ruling) {
  if (ruling.law == Law::FiftyMoves) return "Draw: the fifty-move rule comes first";
  if (ruling.law == Law::Repetition)
    return ruling.game.end() == Game::Repetition
               ? "Draw: the same position has stood three times"
               : fmt::format("Draw: {} cannot get past a third repetition", name_of(ruling.winner()));
  if (ruling.value == Value::draw() || ruling.moves.empty())
    return describe(ruling.position(), ruling.metric, ruling.value);
  return fmt::format("{} wins: {}", name_of(ruling.winner()), length_of(ruling, ruling.pace));
}

std::string remarks_on_laws(const Ruling& ruling) {
  if (ruling.law != Law::None) return remarks_on_a_draw(ruling);
  if (ruling.value == Value::draw() || ruling.moves.empty() || !ruling.game.counts_fifty_moves()) return "";
  if (ruling.doubt != Doubt::None) return remark_on(ruling.doubt);
  const bool presses = ruling.game.plies_left() < fifty_move_limit.count &&
                       (ruling.pace.plies().count > ruling.game.plies_left() ||
                        std::ranges::count(ruling.moves, Law::FiftyMoves, &RuledMove::law) > 0);
  if (presses)
    return fmt::format("Under the fifty-move rule, {}.", moves_left_in(ruling.game, ruling.winner()));
  const bool might_worry =
      ruling.pace.plies().count > ruling.game.plies_left() - (fifty_move_limit.count / 4);
  return might_worry ? "The fifty-move rule does not change that." : "";
}

std::string how_a_law_draws(const Ruling& ruling, const RuledMove& move) {
  const Game next = ruling.game.after(move.move);
  if (next.end() == Game::Repetition) return "repeats the position for the third time, which is a draw";
  if (next.end() == Game::FiftyMoves)
    return "completes fifty moves with no capture or pawn move, which is a draw";
  if (move.law == Law::FiftyMoves) return "lets the fifty-move rule draw the game";
  if (move.value.result() == Result::Loss) return "leaves no way to win past a third repetition";
  for (const Move reply : next.position().legal_moves()) {
    if (next.repeats(reply))
      return fmt::format("allows {}, which repeats the position for the third time and draws",
                         to_san(next.position(), reply));
  }
  return fmt::format("lets {} steer for a third repetition, and draw", name_of(~ruling.mover()));
}

std::string remark_on(Doubt doubt) {
  return std::array{
      "",
      "It is unsure whether the fifty-move rule comes first: one ply decides, and Syzygy files may be a ply "
      "short.",
      "It is unsure whether the fifty-move rule comes first, since no table at hand counts as it does.",
      "It is unsure whether a third repetition can be avoided: the search for a way round was cut short.",
  }[static_cast<int>(doubt)];
}

std::string counter_of(const Position& position) {
  const int plies = position.setup().halfmove_clock;
  return fmt::format("Fifty-move rule: {}{} of 50 moves played", plies == 1 ? "" : std::to_string(plies / 2),
                     plies % 2 == 1 ? "½" : "");
}

}  // namespace endlore
