#pragma once

// For scenes whose first man is a pawn.

#include "attributes/family.hpp"

namespace endlore {

inline constexpr Roles pawn_role{Pawn};

inline Square queening_square(const Scene& s) { return queening_square(s.us(), s.a); }
inline Bitboard goal_square(const Scene& s) { return bit(queening_square(s)); }

inline int ranks_ahead(const Scene& s, Square square) {
  return relative_rank(s.us(), square) - relative_rank(s.us(), s.a);
}

/// How many moves the pawn's king can spare and still reach a square before the other.
inline int lead_to(const Scene& s, Square square) {
  return distance(s.their_king(), square) - distance(s.our_king(), square) - s.their_tempo();
}

/// The moves of pawn and king that it takes to promote with the king guarding the square.
inline int escorted_steps(const Scene& s) {
  return steps_to_promote(s.us(), s.a) + std::max(0, distance(s.our_king(), queening_square(s)) - 1);
}

}  // namespace endlore
