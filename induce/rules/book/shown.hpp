#pragma once

#include <string>
#include <string_view>

namespace endlore::rules {

/// A user's name or value as text repeats it: bare if that is plain, and otherwise quoted as in JSON.
std::string shown(std::string_view text);

}  // namespace endlore::rules
