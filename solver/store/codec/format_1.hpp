#pragma once

#include <span>
#include <string_view>

#include "solver/retro/sets/layout.hpp"
#include "solver/retro/value.hpp"

namespace endlore {

inline constexpr int most_men_in_format_1 = 5;

/// Format 1 has one frame for each slice and side to move. False if the bytes are no frame of this slice.
[[nodiscard]] bool decode_format_1(const Layout& layout, std::size_t slice, Color turn,
                                   std::string_view frame, std::span<Value> values);

}  // namespace endlore
