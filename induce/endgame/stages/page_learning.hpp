#pragma once

#include "induce/endgame/book/verification.hpp"
#include "induce/endgame/phases/phase_learning.hpp"

namespace endlore {

/// Puts the stages of the ending's advice on one page, and checks that on every win. The advice is the one
/// that ships, or is learned first. The same request always gives the same book. Throws InputError.
EndingBook learn_page(Tablebase& tablebase, Material material, const PhaseOptions& options);

/// For any book with classes, which must outlive it. The stage of a win of more than one move is that of the
/// advice's plan, so for a page this works the advice out. Throws InputError if that is not to be had.
Truth truth_for(const EndingBook& book, const Progress& progress);

}  // namespace endlore
