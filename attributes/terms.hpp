#pragma once

#include <array>
#include <string_view>

namespace endlore {

/// A word that questions use in a special sense. Its meaning has the placeholders of a family.
struct Term {
  std::string_view word;
  std::string_view meaning;
};

/// A meaning uses only terms that come after it.
inline constexpr std::array glossary_of_terms{
    Term{"stuck",
         "The queening square is guarded, or else {A} has no holding move and cannot queen in peace: he is "
         "in check or in the pawn's way, or would meet a skewer, a fork, a hidden check or mate."},
    Term{"holding move",
         "A move of {k} after which the queening square is not guarded, and the rook cannot get to a near "
         "edge safely and bear on that square."},
    Term{"entry point", "The square where the rook would arrive on the near edge that is closer to {k}."},
    Term{"near edge", "The pawn's file or the queening rank."},
    Term{"sure walk",
         "Up to seven steps of {k}, perhaps after the pawn has advanced, that {e} is too late to bar, and "
         "that leave him no time to take the pawn. Play out only his first reply, and then count moves: he "
         "may be anywhere that he could have reached. The walk ends early where a simpler plan takes over."},
    Term{"key square",
         "One of the three squares two ranks ahead of the pawn or, from its fifth rank, one rank ahead; for "
         "a rook's pawn, one of the last two of the next file."},
    Term{"territory", "The squares that {k} would reach before {e}, who sets out first, on an empty board."},
    Term{"fortress count",
         "Two points for each move that {A} needs on an empty board for the Kling-Horwitz set-up with {k} on "
         "the knight's rank or file, less one for each straight step of {e} from the knight's post."},
    Term{"home edge", "The edge that {b} is nearest; of two, the one that the other king is further from."},
    Term{"home corner", "The corner that {b} is nearest."},
    Term{"straight step", "One square along a rank or a file, so that a diagonal step counts as two."},
    Term{"Kling-Horwitz set-up", "The knight on b2, g2, b7 or g7, and its king next to it and off the edge."},
    Term{"safely", "So that the man who moves cannot then be taken for nothing, and it is not stalemate."},
};

}  // namespace endlore
