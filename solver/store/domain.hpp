#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "solver/chess/material.hpp"
#include "solver/chess/position.hpp"

namespace endlore {

/// The positions that a command or a rule book is about: a whole ending, or Shapiro's part of KPKR.
class Domain {
 public:
  explicit Domain(Material material) : material_(material) {}
  /// Reads a material, or `KPa7KR`. Throws InputError, also if it has too many men for a table.
  static Domain parse(std::string_view text);

  Material material() const { return material_; }
  bool is_whole_ending() const { return !pawn_on_a7_; }
  std::string name() const { return pawn_on_a7_ ? "KPa7KR" : material_.name(); }

  /// Mirror images count; positions with the colours swapped do not.
  bool contains(const Position& position) const;
  /// False only if no position with these pawns and this side to move belongs.
  bool admits(const Board& pawns, Color turn) const;

 private:
  Material material_;
  bool pawn_on_a7_ = false;
};

}  // namespace endlore
