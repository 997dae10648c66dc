#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "solver/chess/material.hpp"
#include "solver/chess/position.hpp"

namespace endlore {

/// The ways to look at a board: its reflections, and perhaps its shifts to the side.
class Views {
 public:
  /// A bit for each view.
  using Set = std::uint16_t;

  /// With `pawn_file`, the board slides until the one pawn stands there. A man who would fall off it counts
  /// as on its last file.
  explicit Views(Material material, std::optional<int> pawn_file = std::nullopt)
      : size_(pawn_file              ? 16
              : material.has_pawns() ? 2
                                     : 8),
        pawn_file_(pawn_file) {}

  int size() const { return size_; }
  std::optional<int> pawn_file() const { return pawn_file_; }
  /// Nothing if this view is for a pawn on another file.
  std::optional<Square> seen(int view, Piece man, Square square) const;
  /// For each square, the views in which a man who stands on it is in the zone.
  std::array<Set, 64> into(Piece man, Bitboard zone) const;

 private:
  int size_;
  std::optional<int> pawn_file_;
};

/// A zone for each of some men, in any reflection.
class Diagram {
 public:
  struct Place {
    Piece man;
    Bitboard zone = 0;
  };

  /// As in `K=c6, k=a8-b7/h8, P=7, r=a`: a man's letter in FEN, and squares, rectangles, ranks or files. The
  /// item `any file` lets it slide with the pawn. With no text, every position fits. Throws InputError, also
  /// if the ending lacks a man.
  Diagram(Material material, std::string_view text);
  /// If the views slide, the pawn must have a place on their file.
  Diagram(const Views& views, std::vector<Place> places);

  const std::vector<Place>& places() const { return places_; }
  bool slides() const { return views_.pawn_file().has_value(); }
  /// The men that it restricts.
  int conditions() const;
  bool restricts(const Place& place) const;
  /// As it is read.
  std::string text() const;

  bool fits(const Board& board) const { return views_that_fit(0, board, all_squares, every_view) != 0; }
  /// The first reflection of the position that has each man in his zone.
  std::optional<Position> image_of(const Position& position) const;
  /// Its places on this board's own squares, in the first view that fits. None if there is none.
  std::vector<Place> places_on(const Board& board) const;

 private:
  static constexpr Views::Set every_view = 0xFFFF;

  void work_out_views();
  Views::Set views_that_fit(std::size_t place, const Board& board, Bitboard free, Views::Set views) const;

  Views views_;
  std::vector<Place> places_;
  /// By place, and by square.
  std::vector<std::array<Views::Set, 64>> views_into_;
};

/// As in "on c6", "on rank 8" or "within a7-c8".
std::string zone_in_words(Bitboard zone);
/// As in "the white king is on c6 and the black king is on rank 8".
std::string in_words(const std::vector<Diagram::Place>& places, Material material);
/// As in "or the same mirrored".
std::string_view other_views_of(const Diagram& diagram, Material material);

/// Rectangles that together make up the zone.
std::vector<Bitboard> rectangles_of(Bitboard zone);

}  // namespace endlore
