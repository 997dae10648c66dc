#include "solver/probe/oracle.hpp"

#include <algorithm>
#include <set>

#include "solver/base/error.hpp"
#include "solver/chess/notation/fen.hpp"

#include "solver/store/tablebase.hpp"

namespace endlore {

RatedMove rate(Metric metric, const Position& position, Move move, Value reached) {
  MoveEffect effect = move.arrives == Pawn ? MoveEffect::PawnPush : MoveEffect::Quiet;
  if (position.is_conversion(move)) effect = MoveEffect::Conversion;
  return {.move = move, .value = value_of_move(metric, effect, reached), .reached = reached};
}

RatedMove rate(Oracle& oracle, const Position& position, Move move) {
  return rate(oracle.metric(), position, move, oracle.value(position.after(move)));
}

std::vector<RatedMove> rated_moves(Oracle& oracle, const Position& position) {
  if (!oracle.allows_castling()) require_no_castling(position);
  std::vector<RatedMove> moves;
  for (const Move move : position.legal_moves()) {
    if (oracle.what_if().allows(position.turn(), move)) moves.push_back(rate(oracle, position, move));
  }
  std::ranges::stable_sort(moves, [](const RatedMove& a, const RatedMove& b) {
    return a.value != b.value ? a.value > b.value : a.reached < b.reached;
  });
  return moves;
}

std::optional<Value> value_of_pass(Oracle& oracle, const Position& position) {
  // To pass is to give up a right to take en passant, so stalemate is judged without it.
  if (!oracle.what_if().lets_pass(position.turn()) || position.in_check() ||
      !Position::trusted(position.board(), position.turn()).has_legal_move())
    return std::nullopt;
  return value_of_move(oracle.metric(), MoveEffect::Quiet, oracle.value(position.passed()));
}

Value backed_up_value(Oracle& oracle, const Position& position) {
  const WhatIf rule = oracle.what_if();
  Value best = value_of_pass(oracle, position).value_or(Value());
  for (const Move move : position.legal_moves()) {
    if (rule.allows(position.turn(), move)) best = std::max(best, rate(oracle, position, move).value);
  }
  if (best.is_legal()) return best;
  return position.in_check() || rule.change == WhatIf::StalemateLoses ? Value::loss({0}) : Value::draw();
}

std::vector<Move> optimal_line(Oracle& oracle, Position position) {
  constexpr std::size_t longest_draw = 40;
  std::vector<Move> line;
  std::set<std::string> seen;
  while (count(position.board().occupied()) > 2) {
    const std::vector<RatedMove> moves = rated_moves(oracle, position);
    if (moves.empty()) break;
    auto chosen = moves.begin();
    if (chosen->value == Value::draw()) {
      if (line.size() >= longest_draw || !seen.insert(to_epd(position)).second) break;
      // A capture or a pawn move shows how the draw comes about; shuffling does not.
      const auto forward = std::ranges::find_if(moves, [&](const RatedMove& rated) {
        return rated.value == Value::draw() && position.is_zeroing(rated.move);
      });
      if (forward != moves.end()) chosen = forward;
    }
    line.push_back(chosen->move);
    position = position.after(chosen->move);
  }
  return line;
}

void require_no_castling(const Position& position) {
  if (position.setup().castling == 0) return;
  // Too many men is the greater obstacle, and dropping the rights would not help.
  require_solvable(Material(position.board()));
  throw InputError(
      "position " + cited(to_fen(position)) +
      ": castling is still possible, and the tables leave castling out. Write - for the castling rights to "
      "get the value without it");
}

}  // namespace endlore
