#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "solver/chess/material.hpp"
#include "solver/chess/position.hpp"

namespace endlore {

/// A zone for each of some men, in any reflection.
class Diagram {
 public:
  /// As in `K=c6, k=a8-b7/h8, P=7, r=a`: a man's letter in FEN, and squares, rectangles, ranks or files. With
  /// no text, every position fits. Throws InputError, also if the ending lacks a man.
  Diagram(Material material, std::string_view text);

  /// The first reflection of the position that has each man in his zone.
  std::optional<Position> image_of(const Position& position) const;

 private:
  struct Place {
    Piece man;
    Bitboard zone = 0;
  };

  static bool fills(std::span<const Place> places, const Board& board, Bitboard free);

  std::vector<Place> places_;
};

}  // namespace endlore
