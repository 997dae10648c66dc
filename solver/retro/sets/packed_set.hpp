#pragma once

#include <span>
#include <vector>

#include "solver/retro/sets/layout.hpp"

namespace endlore {

/// Positions of one slice, without the empty words. It is a series of runs: the first of 64 places, a mask
/// of those that follow, and their words. Runs may come in any order and overlap, so to append is to unite.
using PackedView = std::span<const Word>;

/// Calls `visit(place, positions)` for each word.
template <typename Visit>
void for_each_word(PackedView set, Visit visit) {
  for (const Word *next = set.data(), *const end = next + set.size(); next != end;) {
    const std::size_t start = *next++;
    for (const Square column : Squares(*next++)) visit(start + column, *next++);
  }
}

class PackedSet {
 public:
  PackedSet() = default;
  explicit PackedSet(std::vector<Word> words) : words_(std::move(words)) {}

  operator PackedView() const { return words_; }
  bool empty() const { return words_.empty(); }
  std::size_t size() const { return words_.size(); }

  /// Takes least room if the places come in rising order.
  void add(std::size_t place, Word positions) {
    if (positions == 0) return;
    if (place < next_place_ || place >= end_of_run_) {
      words_.push_back(place / 64 * 64);
      mask_at_ = words_.size();
      words_.push_back(0);
      end_of_run_ = (place | 63) + 1;
    }
    words_[mask_at_] |= Word{1} << (place % 64);
    words_.push_back(positions);
    next_place_ = place + 1;
  }

  void append(PackedView other) {
    words_.insert(words_.end(), other.begin(), other.end());
    end_of_run_ = 0;
  }

  /// Keeps its room only if that is small.
  void clear() {
    constexpr std::size_t words_worth_keeping = 8192;
    words_.clear();
    if (words_.capacity() > words_worth_keeping) words_.shrink_to_fit();
    end_of_run_ = 0;
  }

 private:
  std::vector<Word> words_;
  std::size_t mask_at_ = 0;
  std::size_t next_place_ = 0;
  std::size_t end_of_run_ = 0;
};

/// The most words that a slice of this length takes when packed, with room for one vector more.
constexpr std::size_t packed_room(std::size_t words) { return words + (words / 32) + 16; }

}  // namespace endlore
