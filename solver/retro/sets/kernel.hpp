#pragma once

#include <array>
#include <optional>
#include <span>

#include "solver/retro/sets/folding.hpp"
#include "solver/retro/sets/packed_set.hpp"
#include "solver/retro/value.hpp"

namespace endlore {

/// What the kernel must know of a slice, and of the side that moves in it.
struct SliceShape {
  Folding folding;
  int dimensions = 0;
  /// The squares of the fixed men.
  Bitboard fixed = 0;
  /// For each dimension, and then for the last man: the role, if the man is of the side that moves.
  std::array<std::optional<Role>, 4> movers;

  /// The squares of the fixed men, and of the dimensions from `first_field` up in a word's number.
  Bitboard occupied(std::size_t word, int first_field = 0) const {
    Bitboard squares = fixed;
    for (int field = first_field; field < dimensions; ++field)
      squares |= Bitboard{1} << ((word >> (6 * field)) & 63);
    return squares;
  }
};

enum class InstructionSet : std::uint8_t { Portable, Avx2, Avx512 };

/// The widest that this processor has.
InstructionSet best_instruction_set();

/// The solver's inner loops. Every instruction set gives the same positions. Slices are aligned to a vector.
struct Kernel {
  /// How many words a vector holds.
  std::size_t lanes = 0;
  /// Writes the union of some slices.
  void (*unite)(std::span<const Word* const> slices, std::size_t words, Word* result) = nullptr;
  void (*add_packed)(PackedView set, Word* result) = nullptr;
  /// Adds every position whose image under the symmetry is in `source`.
  void (*add_image)(const SliceShape& shape, Symmetry symmetry, const Word* source, Word* result) = nullptr;
  /// Adds those from which a man who is not fixed can move into `targets`. Illegal ones are among them.
  void (*add_predecessors)(const SliceShape& shape, const Word* targets, Word* result) = nullptr;
  /// Moves from `set` to `packed` the positions of `chosen` in which no two men share a square.
  PackedView (*take_chosen)(const SliceShape& shape, const Word* chosen, Word* set, Word* packed) = nullptr;
  /// Moves from `set` to `packed` all that are not in `spared`.
  PackedView (*take_others)(std::size_t words, const Word* spared, Word* set, Word* packed) = nullptr;
  /// Gives a value to some positions of a whole slice.
  void (*paint)(const Folding& folding, PackedView set, Value value, Value* values) = nullptr;
};

Kernel kernel_for(InstructionSet instructions);

}  // namespace endlore
