#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/chess/position.hpp"

namespace endlore {

struct PgnMove;
using PgnLine = std::vector<PgnMove>;

/// Text keeps the bytes of the file, whatever their encoding.
struct PgnMove {
  Move move;
  std::vector<std::string> comments_before{};
  std::vector<int> nags{};
  std::vector<std::string> comments{};
  /// Each is played instead of this move.
  std::vector<PgnLine> variations{};
};

struct PgnGame {
  struct Tag {
    std::string name;
    /// As it stands between the quotes.
    std::string value;
  };

  /// The lines that start with %, and the comments that come before the tags.
  std::string preamble{};
  std::vector<Tag> tags{};
  Position start;
  /// Those of a game without moves.
  std::vector<std::string> comments{};
  PgnLine moves{};
  std::string result = "*";

  std::optional<std::string> tag(std::string_view name) const {
    const auto found = std::ranges::find(tags, name, &Tag::name);
    return found == tags.end() ? std::nullopt : std::optional(found->value);
  }
};

/// In the export format, with a blank line after it.
std::string to_pgn(const PgnGame& game);

}  // namespace endlore
