#pragma once

#include <array>
#include <string_view>

namespace endlore {

/// A word that questions use in a special sense. Its meaning has the placeholders of a family.
struct Term {
  std::string_view word;
  std::string_view meaning;
  /// How questions put it, if not by the word itself.
  std::string_view cue{};
};

/// A meaning uses only terms that come after it.
inline constexpr std::array glossary_of_terms{
    Term{"stuck",
         "The queening square is guarded, or else {A} has no holding move and cannot queen in peace: he is "
         "in check or in the pawn's way, or would meet a skewer, a fork, a hidden check or mate."},
    Term{"holding move",
         "A move of {k} that takes nothing, and not to the queening square, after which {E} does not guard "
         "that square, and the rook cannot get to a near edge safely and bear on it. What is said of each "
         "holding "
         "move is false if there is none."},
    Term{"entry point",
         "The square where the rook would arrive on the near edge that is closer to {k}; of two, on the one "
         "that is further from {e}, or if {k} is on the queening square, nearer to the rook."},
    Term{"near edge", "The pawn's file or the queening rank."},
    Term{"sure walk",
         "Up to seven steps of {k}, perhaps after the pawn has advanced, that {e} is too late to bar, and "
         "that leave him no time to take the pawn. Play out only his first reply, and then count moves: he "
         "may be anywhere that he could have reached. The walk ends early where a simpler plan takes over."},
    Term{"key square",
         "One of the three squares two ranks ahead of the pawn or, from its fifth rank, one rank ahead; for "
         "a rook's pawn, one of the last two of the next file."},
    Term{"square of the pawn",
         "The squares from which {e} catches {a} if it runs: no more moves from its queening square than it "
         "needs to get there, or one more if {E} is to move.",
         "the square of {a}"},
    Term{"allowing for shouldering",
         "{E} loses a move for each file by which the kings are less than three apart."},
    Term{
        "bare count",
        "{A} needs some moves to bring {k} next to the queening square and promote {a}. {E} is in time if he "
        "gets his king next to that square before the last of them, with nobody in his way."},
    Term{"long side",
         "The side of a pawn that has more files. The other is the short side, and counts as less than 0."},
    Term{"path", "The squares ahead of a pawn on its file.", "path of {a}"},
    Term{"opposition",
         "The kings stand on one rank or file with one square between. The side that need not move has it."},
    Term{"skewer", "A check on a line, after which the king must move and the man behind him is lost."},
    Term{"hidden check", "{E} moves his king, and so uncovers a check by the rook."},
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
