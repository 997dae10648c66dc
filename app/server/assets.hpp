#pragma once

#include <string_view>

namespace endlore {

inline constexpr int usual_port = 8765;

/// A file of the tutor's page, by its address without the first slash. The build embeds them. Empty if there
/// is none.
std::string_view asset(std::string_view name);

inline std::string_view piece_sprite() { return asset("cm-chessboard/assets/pieces/standard.svg"); }

inline bool has_page() { return !piece_sprite().empty(); }

inline constexpr std::string_view why_no_page =
    "this endlore was built without npm, so it has no web page. The API at /standard works, and so do "
    "`endlore play` and `endlore course`. For the page, install npm and build again";

}  // namespace endlore
