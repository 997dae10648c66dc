#pragma once

#include "induce/endgame/book/ending_book.hpp"
#include "induce/endgame/phases/described_wins.hpp"
#include "solver/probe/oracle.hpp"

namespace endlore {

/// Fits the depth within the phase by least squares, adding the attribute that helps most until there are
/// five or none helps. The terms refer to the vocabulary.
ProgressMeasure progress_in(const Phase& phase, const DescribedWins& described, const Vocabulary& vocabulary);

/// From the quiet position nearest to the phase's average that the book recognises, optimal play until the
/// next phase begins.
std::optional<Line> typical_line(const EndingBook& book, std::size_t phase, const DescribedWins& described,
                                 Oracle& oracle);

}  // namespace endlore
