#pragma once

#include <vector>

#include "attributes/vocabulary.hpp"

namespace endlore {

/// The plain facts about one, two or three men that taught concepts are built from. Files and ranks are told
/// apart only where there are pawns. Saved concepts name them, so a name keeps its meaning.
std::vector<Attribute> relations_of(Material material);

}  // namespace endlore
