// What a player knows without calculating. A plan is followed only until one of these applies.
#pragma once

#include <optional>
#include <string>

#include "solver/chess/position.hpp"

namespace endlore {

/// docs/guide/plans.md gives the terms of each, and how it is checked.
enum class Theorem : std::uint8_t {
  Mate,
  PieceAgainstKing,
  QueenAgainstPawns,
  QueenInFront,
  KeySquare,
  Stalemate,
  NothingToMateWith,
  KingInFront,
  Corner,
  QueenInTime,
  QueenIsSafe,
  /// It ends no search, but only the part of a long win that is shown.
  QueenDecides,
};

std::optional<Theorem> theorem_of_win(const Position& position, Color side);
/// That he does not lose. It leaves out those by which he wins.
std::optional<Theorem> theorem_of_safety(const Position& position, Color side);

/// As in "the white king stands on a key square".
std::string in_words(Theorem theorem, Color side);

}  // namespace endlore
