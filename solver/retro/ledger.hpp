#pragma once

#include <algorithm>
#include <vector>

#include "solver/retro/journal.hpp"
#include "solver/retro/sets/packed_set.hpp"
#include "solver/retro/value.hpp"

namespace endlore {

/// For each slice of a stage, sets of positions by value. They are written once, to a journal, so that no
/// value is ever stored position by position. Threads may work on different slices.
class Ledger {
 public:
  /// Ledgers that share a journal need different numbers. It must outlive them.
  Ledger(Journal& journal, int number, std::size_t slices)
      : journal_(journal), number_(number), values_(slices) {}

  /// Once for each slice and value.
  void record(std::size_t slice, Value value, PackedView positions) {
    if (positions.empty()) return;
    journal_.put(key_of(slice, value), positions);
    values_[slice].insert(std::ranges::upper_bound(values_[slice], value), value);
  }

  /// Those that have been recorded, worst first.
  std::span<const Value> values(std::size_t slice) const { return values_[slice]; }

  /// Empty if none were recorded. `room` may be used to hold them.
  PackedView positions(std::size_t slice, Value value, std::vector<Word>& room) const {
    return std::ranges::binary_search(values_[slice], value) ? recall(slice, value, room) : PackedView();
  }

  /// What a run that was cut short recorded; empty if it found nothing, or did not get so far.
  PackedView earlier_positions(std::size_t slice, Value value, std::vector<Word>& room) const {
    return journal_.was_resumed() && journal_.has(key_of(slice, value)) ? recall(slice, value, room)
                                                                        : PackedView();
  }

 private:
  Journal::Key key_of(std::size_t slice, Value value) const {
    return (Journal::Key{slice} << 24) | static_cast<Journal::Key>((number_ << 16) | value.rank());
  }

  PackedView recall(std::size_t slice, Value value, std::vector<Word>& room) const {
    return journal_.get(key_of(slice, value), room);
  }

  Journal& journal_;
  int number_;
  std::vector<std::vector<Value>> values_;
};

}  // namespace endlore
