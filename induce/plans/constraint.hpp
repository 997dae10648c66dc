#pragma once

#include "solver/chess/position.hpp"

namespace endlore {

/// Squares that may move with some pawns.
struct Waypoint {
  enum Kind : std::uint8_t { Fixed, Pawns, Fronts, QueeningSquares, KeySquares };

  Kind kind = Fixed;
  /// Whose pawns.
  Color side = White;
  /// The squares themselves, or else the files of the pawns.
  Bitboard within = all_squares;

  Bitboard on(const Board& board) const;
};

/// A kind of move that a plan allows.
struct Constraint {
  enum Kind : std::uint8_t {
    /// One of the waypoint's pawns moves.
    Push,
    /// The king gets nearer to the waypoint.
    Toward,
    /// The king ends within `range` of it.
    Near,
  };

  Kind kind = Push;
  Waypoint waypoint{};
  int range = 0;
  /// It applies only once a man has been taken.
  bool is_for_later = false;

  bool allows(const Position& position, Move move) const;
};

}  // namespace endlore
