#pragma once

#include "induce/endgame/advice/proof/sample_games.hpp"

namespace endlore {

/// The policy's advice, which must be sound, with an example for each goal that games come through: the
/// position in which they most often meet it, and the play from there against optimal defence.
Advice with_examples(Policy& policy, Tablebase& tablebase, const std::vector<AdvisedGame>& sample);

}  // namespace endlore
