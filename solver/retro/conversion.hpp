#pragma once

#include <optional>
#include <vector>

#include "solver/retro/sets/layout.hpp"

namespace endlore {

/// A capture or a promotion that may be possible with one placement of the anchors.
struct Conversion {
  /// All that have one kind lead to the same endings.
  struct Kind {
    Color mover = White;
    std::optional<Piece> victim;
    bool promotes = false;

    auto operator<=>(const Kind&) const = default;
  };

  Kind kind;
  /// Men are numbered as in the layout.
  int mover = 0;
  std::optional<int> victim;
  /// Only for a pawn.
  std::optional<Square> to;
  /// The anchors that are left. A queen stands for whatever a pawn has become.
  Board anchors;
  bool is_en_passant = false;
};

/// Those of one side in the slices that share their anchors with this one.
std::vector<Conversion> conversions_in(const Layout& layout, std::size_t slice, Color side);

}  // namespace endlore
