#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/base/text.hpp"
#include "solver/chess/notation/line.hpp"
#include "solver/chess/position.hpp"

namespace endlore {

/// The numbers of the glyphs `!`, `?`, `??` and `?!`.
inline constexpr int good_move = 1;
inline constexpr int poor_move = 2;
inline constexpr int blunder = 4;
inline constexpr int dubious_move = 6;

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
  /// How the file spells a null move, as `--` or `Z0`. If there is one, `move` means nothing.
  std::string null_move{};

  bool is_null() const { return !null_move.empty(); }
  Position made_in(const Position& position) const {
    return is_null() ? position.after_null_move() : position.after(move);
  }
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
    const auto found =
        std::ranges::find(tags, lowered(std::string(name)), [](const Tag& one) { return lowered(one.name); });
    return found == tags.end() ? std::nullopt : std::optional(found->value);
  }
};

/// With the seven tags that PGN requires, and the start.
PgnGame game_from(const Position& start, const std::string& event);

/// In the tag, and after the moves.
void set_result(PgnGame& game, const std::string& result);

PgnLine plain_moves(const Line& line);

inline constexpr std::size_t widest_pgn = 79;

/// In the export format, with a blank line after it. The usual width leaves room for brackets that close.
std::string to_pgn(const PgnGame& game, std::size_t width = 76);

}  // namespace endlore
