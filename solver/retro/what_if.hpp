#pragma once

#include <array>
#include <string>
#include <string_view>

#include "solver/chess/material.hpp"
#include "solver/chess/move.hpp"
#include "solver/retro/value.hpp"

namespace endlore {

/// One change to the rules of chess, which holds in the smaller endings too.
struct WhatIf {
  enum Change : std::uint8_t {
    Nothing,
    StalemateLoses,
    /// `side` may pass, unless it is in check or stalemated.
    MayPass,
    /// `side` promotes to nothing else.
    QueensOnly,
  };

  Change change = Nothing;
  Color side = White;

  constexpr bool changes_anything() const { return change != Nothing; }
  constexpr bool is_for_one_side() const { return change >= MayPass; }
  constexpr bool lets_pass(Color mover) const { return change == MayPass && side == mover; }
  constexpr bool lets_promote(Color mover, Role role) const {
    return change != QueensOnly || side != mover || role == Queen;
  }
  constexpr bool allows(Color mover, Move move) const {
    return move.kind != Move::Promotion || lets_promote(mover, move.arrives);
  }
  constexpr WhatIf with_colors_swapped() const { return {change, is_for_one_side() ? ~side : side}; }

  /// No change at all, if this one cannot matter with these men.
  WhatIf within(Material material) const {
    return change == QueensOnly && material.count({side, Pawn}) == 0 ? WhatIf() : *this;
  }

  auto operator<=>(const WhatIf&) const = default;
};

inline constexpr std::array<WhatIf, 5> what_ifs{{{WhatIf::StalemateLoses},
                                                 {WhatIf::MayPass, White},
                                                 {WhatIf::MayPass, Black},
                                                 {WhatIf::QueensOnly, White},
                                                 {WhatIf::QueensOnly, Black}}};

/// As in `black-may-pass`.
std::string name_of(WhatIf rule);

/// Throws InputError.
WhatIf parse_what_if(std::string_view text);

/// How values are reckoned: what their depths count to, and under which rules.
struct Reckoning {
  // A metric alone stands for the real rules.
  constexpr Reckoning(Metric counted, WhatIf changed = {}) : metric(counted), what_if(changed) {}

  Metric metric;
  WhatIf what_if;

  auto operator<=>(const Reckoning&) const = default;
};

/// As in `dtc` or `dtc, black-may-pass`.
std::string name_of(Reckoning reckoning);

}  // namespace endlore
