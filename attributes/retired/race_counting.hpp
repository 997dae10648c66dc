#pragma once

// Races of a king and pawn against a king, counted as players count them. After the first reply, the
// enemy king is taken to be on every square that he could have reached by then, and the other side searches
// its routes. Other men are left out of account.

#include "attributes/family.hpp"

namespace endlore {

/// What the pawn's king walks for. Whichever it is, he stops if the pawn can run home.
enum class Aim : std::uint8_t {
  /// Nothing more.
  Escort,
  /// A key square, with time to go back and protect the pawn. Not for a rook's pawn, nor are the next two.
  KeySquare,
  /// That, or the opposition on the rank in front of the pawn, or beside it on the sixth.
  Opposition,
  /// With the pawn on the fifth or sixth: either of those, or the fifth rank, on the inside of the enemy
  /// king.
  InsideTrack,
  /// The file next to a rook's pawn, with the enemy king abreast of him.
  Shoulder,
};

/// The pawn promotes by moving on every turn, once its king is out of the way.
bool runs_home(const Scene& s);

/// The king has a walk to his aim on which the enemy king can bar no step, and cannot get at the pawn. The
/// pawn may advance first.
bool has_walk(const Scene& s, Aim aim);

}  // namespace endlore
