#pragma once

#include <array>
#include <optional>
#include <span>

#include "solver/retro/sets/layout.hpp"

namespace endlore {

/// The kernel works on this many words at once, so slices are padded to it and aligned to it.
inline constexpr std::size_t lane_count = 4;

/// All that the kernel needs to find one slice of `predecessors(side, targets)`.
struct PredecessorJob {
  struct Neighbour {
    const Word* targets = nullptr;
    Symmetry symmetry;
  };

  int dimensions = 0;
  /// The padded length of a slice.
  std::size_t words = 0;
  bool is_folded = false;
  /// The squares of the fixed men.
  Bitboard fixed = 0;
  /// For each dimension, and then for the last man: the role, if the man is of the side that moves.
  std::array<std::optional<Role>, 6> movers;
  /// The targets in this same slice; null if there are none.
  const Word* targets = nullptr;
  /// The slices that a fixed king can reach, with equal symmetries together.
  std::span<const Neighbour> neighbours;
  /// Room for one slice.
  Word* scratch = nullptr;
};

enum class InstructionSet : std::uint8_t { Portable, Avx2 };

/// The widest that this processor has.
InstructionSet best_instruction_set();

/// The solver's inner loops. Every instruction set gives the same bits.
struct Kernel {
  explicit Kernel(InstructionSet instructions);

  /// The targets must be legal positions. The result includes illegal ones.
  void (*predecessors)(const PredecessorJob& job, Word* result);
  /// `set &= open`, and whether any are left.
  bool (*keep_open)(Word* set, const Word* open, std::size_t words);
  /// `set = ~set & candidates & open`, and whether any are left.
  bool (*keep_others)(Word* set, const Word* candidates, const Word* open, std::size_t words);
  /// `plane ^= open`, and then `open &= ~decided`.
  void (*close)(Word* plane, Word* open, const Word* decided, std::size_t words);
};

}  // namespace endlore
