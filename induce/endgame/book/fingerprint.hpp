#pragma once

#include <string>

#include "induce/endgame/book/chess_json.hpp"

namespace endlore {

// A stored proof holds only for the advice that was proved, and so names it by a hash. Each function takes
// advice as `json_of_advice` writes it.

/// Of all that bears on the play, in this advice and in the shipped advice that it hands over to.
std::string fingerprint_of(const OrderedJson& advice);

/// Release 1 hashed the advice alone. Such a hash counts while the advice that it hands over to plays as it
/// did then.
bool is_fingerprint_of(const std::string& hash, const OrderedJson& advice);

}  // namespace endlore
