#pragma once

#include <optional>
#include <vector>

#include "solver/retro/sets/buffer.hpp"
#include "solver/retro/solved_ending.hpp"
#include "solver/retro/what_if.hpp"

namespace endlore {

/// What moves are worth, by the position that they reach.
struct MoveValues {
  /// Indexed by six bits for the square of each king and piece, in the order of `ordered_men`.
  /// A piece that the move has just made is left out.
  const Value* values = nullptr;
  /// To be XORed into the index.
  std::uint64_t mirror = 0;
};

/// The values of all captures and promotions in an ending, spread out so that no symmetry is needed to
/// look one up.
class Successors {
 public:
  Successors(Material material, Reckoning reckoning, const EndingLookup& lookup);

  /// A kind of conversion.
  struct Kind {
    Color mover = White;
    /// What is left, not counting a promoted piece.
    Material rest;
    std::optional<Role> promotion;

    bool operator==(const Kind&) const = default;
  };

  /// `pawns` has the pawns that are left, and any promoted piece.
  MoveValues values(const Kind& kind, const Board& pawns) const;

  /// An upper bound on what the constructor allocates.
  static std::uint64_t bytes_needed(Material material);

 private:
  std::vector<Kind> kinds_;
  std::vector<Buffer<Value>> values_;
};

}  // namespace endlore
