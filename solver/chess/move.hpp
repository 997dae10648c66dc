#pragma once

#include <array>
#include <cstddef>

#include "solver/chess/piece.hpp"
#include "solver/chess/square.hpp"

namespace endlore {

/// Castling is the king's move of two squares.
struct Move {
  enum Kind : std::uint8_t { Ordinary, Promotion, EnPassant, Castling };

  Square from;
  Square to;
  Kind kind;
  /// The man that stands on `to` afterwards: the one that moves, or what a pawn becomes.
  Role arrives;

  bool operator==(const Move&) const = default;
};

/// The moves of one position, held on the stack.
class MoveList {
 public:
  // The array stays uninitialised: clearing it would cost more than generating the moves.
  MoveList() {}  // NOLINT(modernize-use-equals-default)

  void push_back(Move move) { moves_[size_++] = move; }
  const Move* begin() const { return moves_.data(); }
  const Move* end() const { return moves_.data() + size_; }
  const Move& operator[](std::size_t index) const { return moves_[index]; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }

 private:
  /// Nine queens, two each of rooks, bishops and knights, and a king, all unhindered, have 323 moves.
  std::array<Move, 324> moves_;
  std::size_t size_ = 0;
};

}  // namespace endlore
