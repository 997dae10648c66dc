#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "solver/chess/material.hpp"
#include "solver/chess/position.hpp"

namespace endlore {

inline constexpr int most_men_in_a_table = 6;
/// A larger table takes minutes and gigabytes.
inline constexpr int most_men_solved_unasked = 5;
/// For work that holds something for every position, or goes through them all many times.
inline constexpr int most_men_studied_whole = 5;

/// Throws InputError if the ending has too many men for a table.
void require_solvable(Material material);
/// The same, if it has too many to be studied whole. `work` names what is asked for, as in "a course".
void require_few_men(Material material, std::string_view work);

using PositionFilter = std::function<bool(const Position&)>;

/// The positions that a command or a rule book is about: a whole ending or Shapiro's part of KPKR, perhaps
/// narrowed further.
class Domain {
 public:
  /// Both must be safe from several threads, and blind to reflections.
  struct Narrowing {
    /// Empty if only whole slices are left out.
    PositionFilter wants;
    /// Sees only the pawns and the side to move, and is false only if no such position is wanted.
    PositionFilter may_want;
  };

  explicit Domain(Material material) : material_(material) {}
  /// Reads a material, or `KPa7KR`. Throws InputError, also if it has too many men for a table.
  static Domain parse(std::string_view text);
  void narrow(Narrowing narrowing) { narrowing_ = std::move(narrowing); }

  Material material() const { return material_; }
  bool is_shapiros() const { return pawn_on_a7_; }
  bool is_narrowed() const { return narrowing_ && narrowing_->wants; }
  std::string name() const { return pawn_on_a7_ ? "KPa7KR" : material_.name(); }

  /// Mirror images count; positions with the colours swapped do not.
  bool contains(const Position& position) const;
  /// False only if no position with these pawns and this side to move belongs.
  bool admits(const Board& pawns, Color turn) const;
  /// For a position of the material that is admitted.
  bool wants(const Position& position) const { return !is_narrowed() || narrowing_->wants(position); }

 private:
  Material material_;
  bool pawn_on_a7_ = false;
  std::optional<Narrowing> narrowing_;
};

}  // namespace endlore
