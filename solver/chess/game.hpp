#pragma once

#include <span>
#include <tuple>
#include <vector>

#include "solver/chess/notation/line.hpp"

namespace endlore {

/// What must be the same for a position to count as repeated.
using Identity = std::tuple<Board, Color, Bitboard, std::optional<Square>>;

inline Identity identity_of(const Position& position) {
  return {position.board(), position.turn(), position.setup().castling, position.setup().en_passant};
}

/// A position, with as much of its past as the laws of chess look at. A draw that can be claimed is claimed.
class Game {
 public:
  explicit Game(const Position& start) : positions_{start} {}
  explicit Game(const Line& line);

  const Position& position() const { return positions_.back(); }
  /// Those since the last capture or pawn move, with the present one last.
  std::span<const Position> positions() const { return positions_; }
  /// To reach one of these is to draw.
  std::span<const Position> stood_twice() const { return stood_twice_; }
  int occurrences(const Position& position) const;
  /// Whether the move makes a position stand for the third time.
  bool repeats(Move move) const { return occurrences(position().after(move)) >= 2; }

  void play(Move move);
  Game after(Move move) const;

  Game with_colors_swapped() const;

  /// The same game, in which the fifty-move rule never applies.
  Game waiving_fifty_moves() const;
  bool counts_fifty_moves() const { return counts_fifty_moves_; }
  /// A capture, a pawn move or mate must come within so many plies.
  int plies_left() const;
  /// How many of those are this side's.
  int moves_left(Color side) const { return (plies_left() + (side == position().turn() ? 1 : 0)) / 2; }

  enum End : std::uint8_t { None, Checkmate, Stalemate, DeadPosition, Repetition, FiftyMoves };

  End end() const;

 private:
  std::vector<Position> positions_;
  std::vector<Position> stood_twice_;
  bool counts_fifty_moves_ = true;
};

}  // namespace endlore
