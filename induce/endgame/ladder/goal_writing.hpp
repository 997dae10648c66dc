#pragma once

#include "induce/endgame/book/ending_book.hpp"
#include "induce/endgame/ladder/ground/survey.hpp"

namespace endlore {

/// Adds the holding goal and the ladder's goals to advice that has none. Each goal is named after its
/// measure, its diagram, or its most telling natural tests, which come first in it.
void write_goals(const Ladder& ladder, const Survey& survey, const Vocabulary& vocabulary, Advice& advice);

}  // namespace endlore
