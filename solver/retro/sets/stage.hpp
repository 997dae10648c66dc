#pragma once

#include <tbb/enumerable_thread_specific.h>

#include <algorithm>
#include <vector>

#include "solver/retro/sets/buffer.hpp"
#include "solver/retro/sets/kernel.hpp"

namespace endlore {

/// Positions of some slices of one stage, with one side to move.
class PositionSet {
 public:
  /// Has room for the slices that are `held`.
  PositionSet(const std::vector<bool>& held, std::size_t words);

  Word* slice(std::size_t number) { return bits_.data() + starts_[number]; }
  const Word* slice(std::size_t number) const { return bits_.data() + starts_[number]; }

 private:
  std::vector<std::size_t> starts_;
  Buffer<Word> bits_;
};

/// The positions with one placement of the pawns, and the moves of kings and pieces among them.
/// Its slices are numbered from 0.
class Stage {
 public:
  /// The layout must outlive this.
  Stage(const Layout& layout, std::size_t number, Kernel kernel);

  const Layout& layout() const { return layout_; }
  const Kernel& kernel() const { return kernel_; }
  const Folding& folding() const { return folding_; }
  std::size_t slices() const { return layout_.stage_slices(); }
  /// The layout's number for slice 0.
  std::size_t first_slice() const { return first_slice_; }
  /// The length of a slice in a set, which may be padded or folded.
  std::size_t words() const { return folding_.words(); }
  SliceShape shape(std::size_t slice, Color mover) const;

  std::span<const Layout::Neighbour> neighbours(std::size_t slice, Color side) const {
    return neighbours_[side][slice];
  }

  /// Whether `side` has moves from this slice into one of which `is_marked(slice)` holds.
  template <typename IsMarked>
  bool can_reach(std::size_t slice, Color side, IsMarked is_marked) const {
    return is_marked(slice) ||
           std::ranges::any_of(neighbours_[side][slice], is_marked, &Layout::Neighbour::slice);
  }

  /// Writes one slice of the legal positions.
  void find_legal(std::size_t slice, Color turn, Word* legal) const;

  /// Writes one slice of the positions from which `side` has a move into `targets`. Illegal positions are
  /// among them.
  void predecessors(Color side, const PositionSet& targets, std::size_t slice, Word* result) const;
  /// The same for targets whose slices lie one after another.
  void predecessors(Color side, const Word* targets, std::size_t slice, Word* result) const;
  /// The same for targets that are packed, by slice.
  void predecessors(Color side, std::span<const PackedSet> targets, std::size_t slice, Word* result) const;

  /// What a thread can use while it works on one slice.
  struct Scratch {
    explicit Scratch(std::size_t words);

    Buffer<Word> found;
    Buffer<Word> packed;
    /// To be left empty, as is the next.
    Buffer<Word> empty;
    /// A bit for each word.
    Buffer<Word> marks;
    /// Any call of `predecessors` overwrites it.
    Buffer<Word> passing;
  };

  Scratch& scratch() const { return scratch_.local(); }

  /// Valid until the scratch is used again. It leaves `set` empty.
  PackedView take_all(Word* set) const;

 private:
  /// `unite(slices, result)` writes the union of the targets in some slices.
  template <typename Unite>
  void move_fixed_king(const SliceShape& shape, Color side, std::size_t slice, Unite unite,
                       Word* result) const;
  template <typename SliceOf>
  void predecessors_of_whole(Color side, SliceOf slice_of, std::size_t slice, Word* result) const;

  const Layout& layout_;
  Kernel kernel_;
  Folding folding_;
  std::size_t first_slice_;
  std::vector<Bitboard> fixed_squares_;
  std::array<std::vector<std::vector<Layout::Neighbour>>, 2> neighbours_;
  mutable tbb::enumerable_thread_specific<Scratch> scratch_;
};

}  // namespace endlore
