#pragma once

#include "induce/endgame/concepts/definitions.hpp"

namespace endlore {

/// Tries some positions of the material beside a reflection of each. Throws InputError, naming two that
/// differ.
void require_symmetry(const CustomAttribute& attribute, Material material);

/// Asks about only one of each family of reflections, and with up to four men about that one only once.
Measurer remembering(const CustomAttribute& attribute, Material material);

}  // namespace endlore
