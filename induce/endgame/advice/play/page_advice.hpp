#pragma once

#include "induce/endgame/book/ending_book.hpp"

namespace endlore {

inline constexpr int usual_lookahead_of_a_page = 4;

/// How a page of stages is played, as advice without a proof: force the latest stage that its rules see, and
/// within that the best by its measure, but leave nothing to be taken and do not stalemate.
EndingBook advice_of_page(const EndingBook& page, int lookahead);

}  // namespace endlore
