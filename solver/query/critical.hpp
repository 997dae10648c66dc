#pragma once

#include "solver/query/census.hpp"

namespace endlore {

/// All the positions of a census that pass `is_critical`, found a stage at a time, and held as bits.
class CriticalPositions {
 public:
  /// The census, which is no sample, must outlive this.
  explicit CriticalPositions(const Census& census);

  /// Calls `visit(position, value, is_critical)` for each position of a part of the census for which
  /// `wanted(is_critical)`, asked once for each, is true. Safe from several threads.
  template <typename Wanted, typename Visit>
  void for_each_in(const Census::Part& part, Wanted wanted, Visit visit) const {
    const std::span<const Word> members = in(part);
    part.for_each_offset([&](std::size_t offset) {
      const bool is_critical = ((members[offset / 64] >> (offset % 64)) & 1) != 0;
      if (wanted(is_critical))
        visit(census_.position_at(part.number(), offset), part.values_[offset], is_critical);
    });
  }

  /// How many the census has.
  std::uint64_t size() const { return size_; }

 private:
  std::span<const Word> in(const Census::Part& part) const;

  const Census& census_;
  /// By the table's slice, and then its side to move.
  std::vector<std::array<std::vector<Word>, 2>> slices_;
  std::uint64_t size_ = 0;
};

}  // namespace endlore
