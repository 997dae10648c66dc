#pragma once

#include <vector>

#include "solver/chess/position.hpp"
#include "solver/retro/value.hpp"
#include "solver/retro/what_if.hpp"

namespace endlore {

/// Something that knows the value of positions. Not for use by several threads at once.
class Oracle {
 public:
  virtual ~Oracle() = default;

  virtual Metric metric() const = 0;
  virtual WhatIf what_if() const { return {}; }
  virtual bool allows_castling() const { return false; }
  /// Takes no account of the moves already played towards the fifty.
  virtual Value value(const Position& position) = 0;

  /// For the side to move. It may be quicker to find than the value.
  virtual Result result(const Position& position) { return value(position).result(); }

  /// For either side, whoever is to move.
  Result result_for(Color side, const Position& position) {
    return side == position.turn() ? result(position) : ~result(position);
  }
};

struct RatedMove {
  Move move;
  /// For the side that makes the move, and counting it.
  Value value;
  /// For the opponent, in the position after the move.
  Value reached;
};

RatedMove rate(Metric metric, const Position& position, Move move, Value reached);
RatedMove rate(Oracle& oracle, const Position& position, Move move);

/// Best first. Of equal moves, the one that leaves the opponent worst off leads, and so a mate always does.
std::vector<RatedMove> rated_moves(Oracle& oracle, const Position& position);

/// What a pass is worth to its maker, where the oracle's rules allow one.
std::optional<Value> value_of_pass(Oracle& oracle, const Position& position);

/// The value that follows from those of the positions one move on.
Value backed_up_value(Oracle& oracle, const Position& position);

/// Best play to mate. A drawn line ends at stalemate, bare kings, a repetition or twenty moves.
std::vector<Move> optimal_line(Oracle& oracle, Position position);

/// Throws InputError if a side may still castle, which no table allows for.
void require_no_castling(const Position& position);

}  // namespace endlore
