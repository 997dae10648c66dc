#pragma once

#include "explain/tutor/depth_chart.hpp"
#include "induce/endgame/advice/model/judge.hpp"
#include "solver/probe/oracle.hpp"
#include "solver/probe/referee.hpp"

namespace endlore {

/// Optimal play through one phase. The winner starts, and his last move leaves the phase.
struct Specimen {
  Line line;
  std::size_t phase = 0;
  Moves depth;
  /// Optimal play from an earlier phase came to its start, which is thus typical.
  bool is_sequel = false;
  /// By ply: the goal of the advice that the move meets, where it is lower than any before it.
  std::map<std::size_t, GoalNumber> goals{};
};

/// Within one material: how many king's steps the men must take, on average, to turn one position into the
/// nearest reflection of the other.
double distance_between(const Position& one, const Position& other);

/// A seeded sample of optimal games, cut where the phases meet. `advice` may be null.
std::vector<Specimen> sample_specimens(Tablebase& tablebase, Referee& referee, const DepthChart& chart,
                                       const EndingBook* advice);

/// One for each phase, and up to `most_extra` more, in different phases, that show other goals. Each is the
/// one with most to show that is far from those before it. They come in the order of a course: the last phase
/// first.
std::vector<Specimen> chosen_specimens(Referee& referee, const std::vector<Specimen>& sample,
                                       std::size_t most_extra);

}  // namespace endlore
