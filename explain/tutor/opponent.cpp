#include "explain/tutor/opponent.hpp"

#include "explain/moves/preference.hpp"
#include "solver/chess/dead_position.hpp"

namespace endlore {
namespace {

/// Only so many tries, and so many answers to each, are followed a move further.
constexpr std::size_t breadth = 4;
/// A problem that is a move away counts for less than one that is here.
constexpr double discount = 0.6;

std::vector<Move> drawing_moves(Oracle& oracle, const Position& position) {
  std::vector<Move> moves;
  for (const Move move : position.legal_moves()) {
    if (oracle.value(position.after(move)) == Value::draw()) moves.push_back(move);
  }
  return moves;
}

/// The risk of the hardest problem that can be set after a sample of the right answers.
double later_risk_in(Oracle& oracle, const Position& position) {
  const std::vector<Move> answers = drawing_moves(oracle, position);
  const std::size_t sampled = std::min(breadth, answers.size());
  double risk = 0;
  for (std::size_t number = 0; number < sampled; ++number) {
    const Position next = position.after(answers[number * answers.size() / sampled]);
    double hardest = 0;
    for (const Move move : drawing_moves(oracle, next))
      hardest = std::max(hardest, risk_in(oracle, next.after(move)));
    risk += hardest / static_cast<double>(sampled);
  }
  return risk;
}

struct Try {
  Move move;
  bool keeps_game_alive = false;
  /// It neither takes nor lets the other side draw by taking.
  bool keeps_men = false;
  int occurrences = 0;
  double risk = 0;
  /// Where nothing else decides, the king comes forward.
  int kings_distance = 0;

  auto merit() const {
    return std::tuple(keeps_game_alive, keeps_men, risk / (occurrences * occurrences * occurrences),
                      -occurrences, -kings_distance);
  }
};

Try try_of(Oracle& oracle, const Game& game, Move move) {
  const Position& before = game.position();
  const Position after = before.after(move);
  const int occurrences = game.occurrences(after) + 1;
  const auto is_capture = [&](Move answer) { return after.is_capture(answer); };
  return {
      .move = move,
      .keeps_game_alive = after.has_legal_move() && !cannot_mate(after.board()) && occurrences < 3,
      .keeps_men = !before.is_capture(move) && std::ranges::none_of(drawing_moves(oracle, after), is_capture),
      .occurrences = occurrences,
      .risk = risk_in(oracle, after),
      .kings_distance = distance(after.board().king(White), after.board().king(Black))};
}

Move hardest_try(Oracle& oracle, const Game& game) {
  const Position& position = game.position();
  const Board& board = position.board();
  // A lone king can set no problem, and would only look foolish if he left a man standing.
  const bool is_harmless = !more_than_one(board.men(position.turn()));
  std::vector<Try> tries;
  for (const Move move : drawing_moves(oracle, position)) {
    if (is_harmless && position.is_capture(move)) return move;
    tries.push_back(try_of(oracle, game, move));
  }
  std::ranges::stable_sort(tries, std::greater(), &Try::merit);
  tries.resize(std::min(tries.size(), breadth));
  for (Try& one : tries)
    one.risk += (1 - one.risk) * discount * later_risk_in(oracle, position.after(one.move));
  return std::ranges::max(tries, {}, &Try::merit).move;
}

}  // namespace

Move opponents_move(Referee& referee, const Game& game, Metric pace) {
  const Position& position = game.position();
  if (referee.has(position) && referee.value(position) == Value::draw())
    return hardest_try(referee.oracle_for(position), game);
  return ranked(referee, game, pace).best();
}

Move best_move_in(Referee& referee, const PracticeGame& practice) {
  const Game game = game_of(referee, practice);
  const Position& position = game.position();
  if (practice.objective() == nullptr ||
      referee.oracle_for(position).result_for(practice.player, position) != Result::Win)
    return opponents_move(referee, game, practice.pace());
  const std::vector<RuledMove> moves = ranked(referee, game, practice.pace()).moves;
  const int most = practice.terms.value().allowed.count;
  ObjectiveSearch search = practice.search(referee);
  if (position.turn() != practice.player) {
    return std::ranges::max(
               moves, {},
               [&](const RuledMove& reply) {
                 return position.is_conversion(reply.move)
                            ? 0
                            : search.moves_needed(position.after(reply.move), most).value_or(most + 1);
               })
        .move;
  }
  const int needed = search.moves_needed(position, most).value_or(1);
  const auto quickest = std::ranges::find_if(
      moves, [&](const RuledMove& rated) { return search.can_force_by(position, rated.move, needed); });
  return (quickest == moves.end() ? moves.front() : *quickest).move;
}

}  // namespace endlore
