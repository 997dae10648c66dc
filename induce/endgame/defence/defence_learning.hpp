#pragma once

#include "induce/endgame/ladder/advice_learning.hpp"

namespace endlore {

/// Finds set-ups to which the defender can always return, and has them proved. It first does the same for the
/// endings that captures and his new queens lead to, unless a defence for them ships or is given. By default
/// it looks 4 moves ahead, and stops at 95% of the draws and as few conditions as it finds. The same request
/// always gives the same book. Throws InputError if there is nothing to defend against.
ProvedAdvice learn_defence(Tablebase& tablebase, Material material, const AdviceOptions& options);

}  // namespace endlore
