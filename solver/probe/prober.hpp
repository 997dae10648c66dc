#pragma once

#include <memory>
#include <vector>

#include "solver/probe/oracle.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// Looks positions up in a tablebase, through the cache that it has for all. One to a thread.
class Prober : public Oracle {
 public:
  /// The tablebase must outlive this. It holds on to 2 to the power of `recent_bits` blocks.
  Prober(Tablebase& tablebase, Reckoning reckoning, int recent_bits = 11)
      : tablebase_(tablebase), reckoning_(reckoning), recent_mask_((std::size_t{1} << recent_bits) - 1) {}

  Metric metric() const override { return reckoning_.metric; }
  WhatIf what_if() const override { return reckoning_.what_if; }
  Value value(const Position& position) override;

 private:
  struct Ending {
    Material material;
    bool is_swapped = false;
    std::shared_ptr<const Table> table;
  };

  struct Recent {
    Cache::Key key = ~Cache::Key{0};
    /// Null if it was asked for only once.
    std::shared_ptr<const Block> block;
  };

  Ending& ending_of(Material material);
  Value look_up(const Table& table, Paging::Address address, Color turn);

  Tablebase& tablebase_;
  Reckoning reckoning_;
  std::size_t recent_mask_;
  std::vector<Ending> endings_;
  /// By key. Most probes end here, and take no lock.
  std::vector<Recent> recent_;
};

}  // namespace endlore
