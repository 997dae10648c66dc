#pragma once

#include <string>
#include <vector>

#include "solver/chess/domain.hpp"
#include "solver/retro/value.hpp"

namespace endlore {

/// The classes of a domain's positions: by colour, or `won` and `nowin` in Shapiro's.
class ResultClasses {
 public:
  explicit ResultClasses(const Domain& domain) : is_by_color_(!domain.is_shapiros()) {}

  std::vector<std::string> names() const;
  /// As in "White wins".
  std::vector<std::string> sentences() const;
  /// The class that needs no reason: a draw, or no win.
  static constexpr std::size_t fallback = 1;
  /// For classes by colour.
  static constexpr std::size_t with_colors_swapped(std::size_t label) { return 2 - label; }

  std::size_t of(const Position& position, Value value) const {
    if (value.result() == Result::Draw) return fallback;
    if ((value.result() == Result::Win) == (position.turn() == White)) return 0;
    return is_by_color_ ? 2 : fallback;
  }

 private:
  bool is_by_color_;
};

}  // namespace endlore
