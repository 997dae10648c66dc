#pragma once

#include <functional>
#include <span>
#include <vector>

#include "solver/retro/successors.hpp"
#include "solver/retro/value_row.hpp"

namespace endlore {

/// Positions of one word whose best exit has the same value.
struct Seed {
  Word positions = 0;
  std::uint32_t word = 0;
  Value value;
};

/// The moves by which one side can leave a stage: its captures and pawn moves.
class Exits {
 public:
  /// What pushes into an earlier stage are worth to this side.
  using PushLookup = std::function<MoveValues(std::size_t stage)>;

  Exits(const Layout& layout, std::size_t stage, Color side, Reckoning reckoning,
        const Successors& successors, const PushLookup& pushes);

  /// Writes which of a slice's legal positions have no exit. Returns those whose best exit wins or loses,
  /// in the order of its value.
  std::vector<Seed> survey(std::size_t slice, const Word* legal, Word* without_exit) const;

 private:
  /// Men are numbered as in the layout.
  struct Exit {
    int mover = 0;
    std::optional<int> victim;
    /// For a pawn: the squares that it crosses and lands on.
    Bitboard path = 0;
    MoveValues reached;
    bool invites_en_passant = false;
  };

  void add_pawn_exits(int pawn, const PushLookup& pushes);
  void add_conversion(Exit exit, std::optional<Square> pawn_to);
  Bitboard playable(const Exit& exit, const Row& row) const;
  void offer(const Exit& exit, const Row& row, Bitboard positions, ValueRow& best) const;
  Value with_en_passant(const Exit& exit, const Placement& squares, Value without) const;

  const Layout& layout_;
  const Successors& successors_;
  Color side_;
  Reckoning reckoning_;
  Placement pawn_squares_;
  Board pawns_;
  std::vector<Exit> exits_;
};

}  // namespace endlore
