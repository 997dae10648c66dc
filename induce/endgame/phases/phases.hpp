#pragma once

#include <optional>
#include <vector>

#include "solver/chess/notation/line.hpp"
#include "solver/retro/value.hpp"

namespace endlore {

inline constexpr std::size_t most_phases = 12;

/// An estimate of the depth in moves, as a weighted sum of a few attributes.
struct ProgressMeasure {
  struct Term {
    /// The number of a feature of the book.
    std::size_t feature = 0;
    double weight = 0;
    /// Its usual value at the shallow end of the phase.
    int aim = 0;
  };

  double intercept = 0;
  /// The most telling first.
  std::vector<Term> terms{};
  /// The share of the depth's variance within the phase that it explains.
  double fit = 0;
};

/// A band of depths, by `dtc`.
struct Phase {
  Moves shallowest;
  Moves deepest;
  ProgressMeasure progress{};
  /// A typical position, and optimal play from it into the next phase.
  std::optional<Line> typical{};
};

/// The deepest first, as the classes are.
using Phases = std::vector<Phase>;

inline std::size_t phase_at(const Phases& phases, Moves depth) {
  std::size_t number = 0;
  while (number + 1 < phases.size() && depth < phases[number].shallowest) ++number;
  return number;
}

}  // namespace endlore
