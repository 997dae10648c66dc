#pragma once

#include <optional>
#include <vector>

#include "induce/endgame/book/ending_book.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

struct PhaseOptions {
  Color winner = White;
  /// The first depth of each band but the one that starts at 1. By default they are found.
  std::vector<int> bands{};
  /// By default 100.
  std::optional<int> most_conditions = std::nullopt;
  Definitions definitions{};
};

/// Solves the ending if need be, induces a recogniser for its phases, describes them, and checks the
/// recogniser on every win. The same request always gives the same book. Throws InputError.
EndingBook learn_phases(Tablebase& tablebase, Material material, const PhaseOptions& options);

}  // namespace endlore
