#include "induce/endgame/advice/proof/sample_games.hpp"

#include "induce/endgame/book/wins.hpp"
#include "solver/probe/prober.hpp"

namespace endlore {

std::span<const AdvisedGame::Turn> AdvisedGame::part(Errand lowest, Errand ceiling) const {
  const auto first = std::ranges::find_if(turns, [&](const Turn& turn) { return turn.errand < ceiling; });
  return {first, std::find_if(first, turns.end(), [&](const Turn& turn) { return turn.errand < lowest; })};
}

std::vector<AdvisedGame> sample_games(Policy& policy, Tablebase& tablebase) {
  constexpr double games_per_depth = 60;
  const EndingBook& book = policy.book();
  std::vector<double> rates;
  for (const std::uint64_t wins : wins_by_depth(tablebase, book.domain().material(), book.player()))
    rates.push_back(games_per_depth / static_cast<double>(wins + 1));
  tablebase.keep_much_decoded();
  Prober prober(tablebase, Metric::Dtc);
  std::vector<AdvisedGame> games;
  for (const Win& win : sample_of_wins(tablebase, book.domain().material(), book.player(), rates)) {
    if (!policy.covers(win.position)) continue;
    std::vector<AdvisedGame::Turn>& turns = games.emplace_back().turns;
    for (Position position = win.position;;) {
      const Plan plan = policy.plan_for(position).value();
      // Of the moves that the advice allows, a good player finds the best.
      const auto depth_after = [&](Move move) {
        return position.is_conversion(move) ? Plies{0} : prober.value(position.after(move)).plies();
      };
      AdvisedGame::Turn& turn = turns.emplace_back(
          AdvisedGame::Turn{position, plan.errand(), std::ranges::min(plan.moves, {}, depth_after)});
      const Position after = turn.after();
      if (position.is_conversion(turn.move) || after.is_checkmate()) break;
      turn.reply = rated_moves(prober, after).front().move;
      if (after.is_conversion(*turn.reply)) break;
      position = after.after(*turn.reply);
    }
  }
  return games;
}

Line line_of(std::span<const AdvisedGame::Turn> turns) {
  Line line{.start = Position::trusted(turns.front().position.board(), turns.front().position.turn())};
  for (const AdvisedGame::Turn& turn : turns) {
    line.moves.push_back(turn.move);
    if (turn.reply && (&turn != &turns.back() || turn.after().is_conversion(*turn.reply)))
      line.moves.push_back(*turn.reply);
  }
  return line;
}

}  // namespace endlore
