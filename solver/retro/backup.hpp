#pragma once

#include <array>
#include <functional>
#include <vector>

#include "solver/retro/exits.hpp"
#include "solver/retro/sets/legality.hpp"
#include "solver/retro/share.hpp"

namespace endlore {

/// What is found out about a stage.
struct StageFindings {
  /// In memory, if there is no folder.
  StageFindings(std::size_t slices, const std::filesystem::path& folder)
      : journal(folder),
        ledgers{Ledger(journal, White, slices), Ledger(journal, Black, slices)},
        counts(slices) {}

  Tallies tallies_of(std::size_t slice) const;

  Journal journal;
  /// By the side to move. They have the draws only if a pawn may be pushed into the stage.
  std::array<Ledger, 2> ledgers;
  /// Of the positions that are distinct.
  struct Counts {
    std::uint64_t legal = 0;
    std::vector<std::pair<Value, std::uint64_t>> decided;
  };

  /// By slice, and by the side to move.
  std::vector<std::array<Counts, 2>> counts;
};

/// All must outlive the analysis.
struct StageWork {
  const Stage& stage;
  const Share& share;
  const Exits& exits;
  const Representatives& representatives;
  WhatIf rule;
  /// Told, after each depth, which of the two winners it was for.
  std::function<void(int run, Plies depth)> on_depth;
};

/// Retrograde analysis of one stage: gives a value to every position of the share.
void back_up(const StageWork& work, StageFindings& findings);

}  // namespace endlore
