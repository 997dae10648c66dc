#include "induce/endgame/advice/play/trial.hpp"

#include "solver/chess/game.hpp"

namespace endlore {

Line trial_of(Adviser& defence, const Position& start, int moves) {
  Line line{.start = start};
  Game game(start);
  const auto play = [&](Move move) {
    const bool converts = game.position().is_conversion(move);
    line.moves.push_back(move);
    game.play(move);
    return !converts && game.position().has_legal_move();
  };
  const auto severity = [&](Move attack) {
    const Position after = game.position().after(attack);
    const std::optional<Plan> plan =
        game.position().is_conversion(attack) ? std::nullopt : defence.plan_for(after);
    if (!plan) return std::tuple(false, false, 0, 0, 0);
    const Board& board = after.board();
    return std::tuple(plan->goal > 0 || plan->length > 1, game.occurrences(after) == 0, plan->length,
                      -static_cast<int>(plan->moves.size()), -distance(board.king(White), board.king(Black)));
  };
  for (bool goes_on = start.has_legal_move(); goes_on;) {
    if (!play(std::ranges::max(game.position().legal_moves(), {}, severity))) break;
    const Plan plan = defence.plan_for(game.position()).value();
    goes_on = play(plan.moves.front()) && (--moves > 0 || plan.length > 1);
  }
  return line;
}

}  // namespace endlore
