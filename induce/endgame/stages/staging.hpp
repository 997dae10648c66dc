#pragma once

#include "induce/endgame/advice/proof/sample_games.hpp"

namespace endlore {

/// Groups the goals of sound advice into a few stages, each with a purpose that the games show. It prefers
/// stages that can be told apart by the look of a position, and none that has most of the wins.
std::vector<PlayStage> stages_of(Policy& policy, Tablebase& tablebase, const std::vector<AdvisedGame>& games);

}  // namespace endlore
