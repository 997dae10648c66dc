#pragma once

#include <array>
#include <functional>
#include <optional>
#include <vector>

#include "solver/retro/exits.hpp"
#include "solver/retro/ledger.hpp"

namespace endlore {

/// Retrograde analysis of one stage.
class Backup {
 public:
  /// Finds the legal positions and the value of the best exit from each. The exits are not needed after.
  Backup(const Stage& stage, const Representatives& representatives, WhatIf rule,
         const std::array<Exits, 2>& exits);

  /// Gives every position its value, and calls `on_depth` after each depth.
  void run(const std::function<void()>& on_depth);

  const Ledger& ledger(Color turn) const { return sides_[turn].ledger; }

 private:
  /// What is known with one side to move.
  struct Side {
    Ledger ledger;
    /// Neither stalemate, nor saved for now by an exit.
    PositionSet can_lose;
    /// By slice.
    std::vector<std::vector<Seed>> seeds;
  };

  /// For each slice, whether the last pass decided anything in it.
  using Changed = std::vector<std::uint8_t>;

  void survey(std::size_t slice, Color turn, const Exits& exits);
  void rule_out_stalemates(Color turn);
  void find_wins_of(Color winner, const std::function<void()>& on_depth);
  void mark_losses(Color loser, Plies depth, const Changed& won, PositionSet& lost);
  void mark_wins(Color winner, Plies depth, const PositionSet& lost, Changed& won);
  void add_passes(const PositionSet& targets, std::size_t slice, Word* found) const;
  Plies deepest_seed(Color winner) const;

  const Stage& stage_;
  WhatIf rule_;
  std::array<Side, 2> sides_;
  /// Where the side that may pass is stalemated, and so cannot.
  std::optional<PositionSet> passer_is_stalemated_;
};

}  // namespace endlore
