#pragma once

#include <deque>
#include <memory>
#include <vector>

#include "solver/probe/oracle.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// Looks positions up in a tablebase, and keeps the slices that it last decoded. One to a thread.
class Prober : public Oracle {
 public:
  /// The tablebase must outlive this.
  Prober(Tablebase& tablebase, Reckoning reckoning, std::size_t cache_bytes = std::size_t{64} << 20)
      : tablebase_(tablebase), reckoning_(reckoning), cache_bytes_(cache_bytes) {}

  Metric metric() const override { return reckoning_.metric; }
  WhatIf what_if() const override { return reckoning_.what_if; }
  Value value(const Position& position) override;

 private:
  using Slice = std::vector<Value>;

  struct Ending {
    Material material;
    bool is_swapped = false;
    std::shared_ptr<const Table> table;
    /// Two to a slice of the layout, by the side to move. Empty until decoded.
    std::vector<Slice> slices;
  };

  Ending& ending_of(Material material);
  const Slice& slice_of(Ending& ending, std::size_t number, Color turn);

  Tablebase& tablebase_;
  Reckoning reckoning_;
  std::size_t cache_bytes_;
  std::vector<std::unique_ptr<Ending>> endings_;
  /// Oldest first.
  std::deque<Slice*> decoded_;
  std::size_t decoded_bytes_ = 0;
};

}  // namespace endlore
