#pragma once

#include "induce/endgame/book/ending_book.hpp"
#include "induce/endgame/defence/shelter.hpp"

namespace endlore {

// The structure of a defence is itself a defence, whose goals need not hold. They are sketches, which the
// learner narrows until they do. Each function throws InputError.

/// The file, or the structure that ships under that name or, by default, for this defence. Nothing for
/// "none".
std::optional<EndingBook> structure_for(const Advice& defence,
                                        const std::optional<std::string>& name_or_file);

/// One for each goal.
std::vector<Sketch> sketches_in(const EndingBook& structure, const Survey& survey,
                                const Vocabulary& vocabulary);

}  // namespace endlore
