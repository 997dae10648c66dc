#pragma once

#include <tbb/enumerable_thread_specific.h>

#include <vector>

#include "solver/base/parallel.hpp"
#include "solver/retro/sets/buffer.hpp"
#include "solver/retro/sets/folding.hpp"
#include "solver/retro/sets/kernel.hpp"

namespace endlore {

/// Positions of one stage, with one side to move.
class PositionSet {
 public:
  PositionSet(std::size_t slices, std::size_t words)
      : words_(words), bits_(slices * words), in_use_(slices) {}

  Word* slice(std::size_t number) { return bits_.data() + (number * words_); }
  const Word* slice(std::size_t number) const { return bits_.data() + (number * words_); }

  /// A slice that is not in use counts as empty, whatever its words hold.
  bool uses(std::size_t number) const { return in_use_[number] != 0; }
  void set_used(std::size_t number, bool used) { in_use_[number] = used ? 1 : 0; }

 private:
  std::size_t words_;
  Buffer<Word> bits_;
  /// Bytes, so that threads can write to different slices.
  std::vector<std::uint8_t> in_use_;
};

/// The positions with one placement of the pawns, and the quiet moves among them.
/// Its slices are numbered from 0.
class Stage {
 public:
  /// The layout must outlive this.
  Stage(const Layout& layout, std::size_t number, Kernel kernel);

  const Layout& layout() const { return layout_; }
  const Kernel& kernel() const { return kernel_; }
  std::size_t slices() const { return layout_.stage_slices(); }
  /// The layout's number for slice 0.
  std::size_t first_slice() const { return first_slice_; }
  bool is_folded() const { return is_folded_; }
  /// The length of a slice in a set, which may be padded or folded.
  std::size_t words() const {
    return is_folded_ ? folded_words : std::max(lane_count, layout_.slice_words());
  }
  /// Where a set has this word of a slice.
  std::size_t place_of(std::size_t word) const { return is_folded_ ? folded_places[word] : word; }
  PositionSet empty_set() const { return {slices(), words()}; }

  /// Calls `work(slice)` for every slice, on all threads.
  template <typename Work>
  void for_each_slice(Work work) const {
    stop_if_interrupted();
    if (slices() == 1) return work(std::size_t{0});
    // Small slices go in batches that are worth a task.
    in_parallel(std::size_t{0}, slices(), work, std::max<std::size_t>(1, 4096 / words()));
  }

  /// Whether `side` has moves from this slice into one of which `is_marked(slice)` holds.
  template <typename IsMarked>
  bool can_reach(std::size_t slice, Color side, IsMarked is_marked) const {
    return is_marked(slice) ||
           std::ranges::any_of(neighbours_[side][slice], is_marked, &Layout::Neighbour::slice);
  }

  /// Writes one slice of the positions from which `side` has a quiet move into `targets`.
  /// Illegal positions are among them.
  void predecessors(Color side, const PositionSet& targets, std::size_t slice, Word* result) const;
  /// The same for targets whose slices lie one after another, all in use.
  void predecessors(Color side, const Word* targets, std::size_t slice, Word* result) const;

  /// Room for one slice, for the calling thread.
  Word* scratch() const { return scratch_.local().data(); }

 private:
  /// `slice_of(number)` is null for a slice without targets.
  template <typename SliceOf>
  void run_kernel(Color side, SliceOf slice_of, std::size_t slice, Word* result) const;

  const Layout& layout_;
  Kernel kernel_;
  bool is_folded_;
  std::size_t first_slice_;
  std::vector<Bitboard> fixed_squares_;
  std::array<std::vector<std::vector<Layout::Neighbour>>, 2> neighbours_;
  /// Two slices to a thread: the second is the kernel's.
  mutable tbb::enumerable_thread_specific<Buffer<Word>> scratch_;
};

}  // namespace endlore
