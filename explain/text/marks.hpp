#pragma once

#include <string>
#include <vector>

#include "solver/chess/notation/line.hpp"

namespace endlore {

/// What a board shows for a sentence.
struct Marks {
  Bitboard squares = 0;
  std::vector<Move> arrows{};

  bool empty() const { return squares == 0 && arrows.empty(); }
};

inline Marks marks_of(Move move, Bitboard squares = 0) { return {squares | bit(move.to), {move}}; }

/// Arrows for its first few moves.
inline Marks marks_of(const Line& line) { return {bit(line.moves.back().to), line.first(4).moves}; }

/// As in `[%csl Gd4,Ge4] [%cal Gd1d4]`, for a comment in PGN.
std::string to_pgn(const Marks& marks);

/// Takes those commands out of a comment. Throws InputError.
Marks take_marks(std::string& comment);

}  // namespace endlore
