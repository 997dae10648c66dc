// Sets of squares, in words.
#pragma once

#include <optional>
#include <string>

#include "solver/chess/bitboard.hpp"

namespace endlore {

/// As in "d4, e4 or f4".
std::string named_squares(Bitboard squares, std::string_view joint);

/// By its corners, from one to that opposite, as in "b4-f4-f8-b8".
std::string named_rectangle(Square corner, Square opposite);

/// As in "the sixth rank" or "the c-file".
std::string named_line(Bitboard line);

/// As in "anywhere on the sixth rank". Of the squares `among`, the words fit exactly those of the set.
/// Nothing unless they, or the others, are several that fill a rectangle.
std::optional<std::string> region_of(Bitboard squares, Bitboard among);

/// The same, or a short list, as in "only on g7 or h7".
std::optional<std::string> shape_of(Bitboard squares, Bitboard among);

}  // namespace endlore
