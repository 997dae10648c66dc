// Zugzwang, and the ways to bring it about.
#include "explain/moves/ideas/moment.hpp"

namespace endlore {
namespace {

bool loses_only_for_want_of_a_pass(Referee& referee, const Position& position) {
  Oracle* const passing = referee.what_if(position, {WhatIf::MayPass, position.turn()});
  return passing != nullptr && passing->value(position).result() != Result::Loss &&
         rated_moves(*passing, position).front().value.result() == Result::Loss;
}

bool is_quiet_move(const Position& position, Move move) {
  return !position.is_conversion(move) && !position.gives_check(move);
}

std::optional<Move> legal_move(const Position& position, Square from, Square to) {
  for (const Move move : position.legal_moves(bit(to))) {
    if (move.from == from && !position.is_conversion(move)) return move;
  }
  return std::nullopt;
}

/// Whether a pass would have served the hero as well as his move.
bool only_hands_over_the_move(const Moment& moment) {
  if (moment.before.in_check() || moment.is_urgent()) return false;
  return moment.result == Result::Draw || moment.move.arrives == Pawn ||
         moment.referee.value(moment.before.passed()) <= moment.referee.value(moment.after);
}

/// Extends a line by optimal moves of one man of the hero, and the longest defence, until it ends in `goal`.
bool walks_to(Oracle& oracle, const Position& goal, Square man, Line& line, int& work) {
  const Position position = line.end();
  const Value value = oracle.value(position);
  if (position.turn() == goal.turn() && value <= oracle.value(goal)) return position.board() == goal.board();
  for (const RatedMove& rated : rated_moves(oracle, position)) {
    if (rated.value != value || --work < 0) break;
    const bool is_heros = position.turn() != goal.turn();
    if (position.is_zeroing(rated.move) || (is_heros && rated.move.from != man)) continue;
    line.moves.push_back(rated.move);
    if (walks_to(oracle, goal, is_heros ? rated.move.to : man, line, work)) return true;
    line.moves.pop_back();
  }
  return false;
}

}  // namespace

Squeeze squeeze_in(Referee& referee, const Position& position) {
  if (position.in_check() || !position.has_legal_move()) return Squeeze::None;
  const Result result = referee.result(position);
  if (~referee.result(position.passed()) > result) return Squeeze::Result;
  if (result != Result::Loss) return Squeeze::None;
  if (loses_only_for_want_of_a_pass(referee, position)) return Squeeze::EveryPass;
  const bool gains_time = !referee.is_in_files(position) && referee.value(position.passed()).moves().count >=
                                                                referee.value(position).moves().count + 2;
  return gains_time ? Squeeze::Time : Squeeze::None;
}

bool kings_face_each_other(const Board& board) {
  const Square white = board.king(White);
  const Square black = board.king(Black);
  return count(between(white, black)) % 2 == 1 &&
         (distance(white, black) == 2 || (between(white, black) & board.occupied()) == 0);
}

bool is_opposition(const Board& board, Color victim) {
  return kings_face_each_other(board) && board.men(Pawn) != 0 && pieces_of(board, victim) == 0;
}

std::optional<Cause> find_zugzwang(const Moment& moment) {
  const Squeeze squeeze = squeeze_in(moment.referee, moment.after);
  if (squeeze == Squeeze::None) return std::nullopt;
  const Board& board = moment.after.board();
  Cause cause = moment.cause(Idea::Zugzwang, board.men(~moment.hero));
  cause.squeeze = squeeze;
  if (moment.move.arrives == King) {
    if (squeeze > Squeeze::Time && is_opposition(board, ~moment.hero)) {
      cause.idea = Idea::Opposition;
      cause.men = board.men(King);
      cause.zone = between(board.king(White), board.king(Black));
    }
  } else if (is_quiet_move(moment.before, moment.move) && only_hands_over_the_move(moment)) {
    cause.idea = moment.move.arrives == Pawn ? Idea::SpareTempo : Idea::WaitingMove;
  }
  return cause;
}

// The man takes two moves to get where he could go in one, and so the zugzwang there is the other side's.
std::optional<Cause> find_lost_move(const Moment& moment) {
  if (!is_quiet_move(moment.before, moment.move) ||
      squeeze_in(moment.referee, moment.after) == Squeeze::Result)
    return std::nullopt;
  for (const Move direct : moment.failing) {
    if (direct.from != moment.move.from || !is_quiet_move(moment.before, direct)) continue;
    const Position hasty = moment.before.after(direct);
    for (const Move reply : hasty.legal_moves()) {
      const Position stuck = hasty.after(reply);
      if (!is_quiet_move(hasty, reply) || moment.holds_in(stuck) ||
          !legal_move(moment.after, reply.from, reply.to))
        continue;
      const std::optional<Move> second = legal_move(moment.after.after(reply), moment.move.to, direct.to);
      if (!second || !stuck.has_legal_move()) continue;
      const Line line{moment.before, {moment.move, reply, *second}};
      if (!moment.holds_in(line.end()) || moment.result_in(line.end()) != moment.result) continue;
      const Role man = moment.move.arrives;
      return Cause{.idea = man == King   ? (is_opposition(line.end().board(), ~moment.hero) ? Idea::Opposition
                                                                                            : Idea::Zugzwang)
                           : man == Pawn ? Idea::SpareTempo
                                         : Idea::WaitingMove,
                   .line = line,
                   .zone = bit(direct.to),
                   .foil = direct,
                   .squeeze = Squeeze::Result};
    }
  }
  return std::nullopt;
}

std::optional<Cause> find_triangulation(const Moment& moment) {
  constexpr int longest = 9;
  if (moment.result != Result::Win || moment.before.in_check() || moment.before.is_zeroing(moment.move) ||
      !moment.has_exact_depths())
    return std::nullopt;
  const Position goal = moment.before.passed();
  Oracle& oracle = moment.referee.oracle_for(goal);
  const int saved = oracle.value(moment.after).plies().count + 1 - oracle.value(goal).plies().count;
  if (!moment.holds_in(goal) || saved < 5 || saved > longest) return std::nullopt;
  Cause cause = moment.cause(Idea::Triangulation);
  int work = 300;
  if (!walks_to(oracle, goal, moment.move.to, cause.line, work)) return std::nullopt;
  for (std::size_t ply = 0; ply < cause.line.moves.size(); ply += 2)
    cause.zone |= bit(cause.line.moves[ply].to);
  return cause;
}

}  // namespace endlore
