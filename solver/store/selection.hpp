#pragma once

#include <functional>
#include <optional>

#include "solver/store/domain.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// Which positions of a domain are wanted. All parts must hold.
struct Selection {
  std::optional<Color> turn = std::nullopt;
  /// For the side to move.
  std::optional<Result> result = std::nullopt;
  /// If either is given, draws are left out.
  std::optional<Moves> least_moves = std::nullopt;
  std::optional<Moves> most_moves = std::nullopt;
  /// Each side would get a better result if the other had to move. Such a position is listed once: with White
  /// to move, unless `turn` says otherwise.
  bool is_reciprocal_zugzwang = false;
  /// Called from several threads.
  PositionFilter filter = [](const Position&) { return true; };
};

/// Calls `take(position, value)` for each selected position, distinct under symmetry and always in the same
/// order, until it returns false.
void select(Tablebase& tablebase, const Domain& domain, Metric metric, const Selection& selection,
            const std::function<bool(const Position&, Value)>& take);

}  // namespace endlore
