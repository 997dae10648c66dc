#pragma once

#include <span>
#include <vector>

#include "solver/retro/sets/legality.hpp"
#include "solver/retro/sets/stage.hpp"
#include "solver/retro/tally.hpp"

namespace endlore {

/// For one side to move in a stage: which positions are still open, and the values of the others.
///
/// No value is written position by position. The k-th time that a slice changes, its open set is XORed
/// into bit plane ctz(k), so a position decided by that change ends with the Gray code of k in the planes.
class Ledger {
 public:
  Ledger(const Stage& stage, const Representatives& representatives);

  /// To be filled with the legal positions before the first is decided.
  PositionSet& open() { return open_; }
  const PositionSet& open() const { return open_; }

  /// Makes room for one more call of `decide` on each slice. Not for use while threads are deciding.
  void prepare();
  /// Gives open positions their value. Threads may do so for different slices.
  void decide(std::size_t slice, const Word* positions, Value value);
  /// Whatever is still open is drawn.
  void finish();

  void add_to(Tally& tally) const;
  void read(std::size_t slice, std::span<Value> values) const;

 private:
  struct Change {
    Value value;
    std::uint64_t distinct_positions = 0;
  };

  const Stage& stage_;
  std::vector<std::span<const Word>> representatives_;
  PositionSet open_;
  std::vector<PositionSet> planes_;
  std::vector<std::vector<Change>> changes_;
};

}  // namespace endlore
