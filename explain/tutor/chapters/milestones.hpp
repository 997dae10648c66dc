#pragma once

#include "explain/theory/objective.hpp"

namespace endlore {

/// An aim that players know, as far as best play usually takes it before the end.
struct Milestone {
  /// As in "centralising the king".
  std::string_view theme;
  Objective objective;
  /// The share of the games that start without it and come to it.
  double share = 0;
};

/// One for each theme, the commonest first. The games are wins of the side that starts them.
std::vector<Milestone> milestones_in(const std::vector<Line>& games);

/// The first ply of the winner's after which the objective is met, if it was not at the start.
std::optional<std::size_t> ply_that_meets(const Objective& objective, const Line& game);

/// Why the aim is worth having, in a sentence or two. Empty for an aim that a pupil cannot see on the board.
std::string_view point_of(std::string_view theme);

/// The squares that one man must be on, in a position that meets the objective, if that is the whole of it.
Bitboard squares_to_aim_for(const Objective& objective, const Position& reached);

}  // namespace endlore
