#pragma once

#include <array>
#include <optional>

#include "solver/chess/attacks.hpp"

namespace endlore {

/// Where the men stand, with no word on whose turn it is or whether the arrangement is legal.
class Board {
 public:
  Bitboard occupied() const { return by_color_[White] | by_color_[Black]; }
  Bitboard men(Color color) const { return by_color_[color]; }
  Bitboard men(Role role) const { return by_role_[role]; }
  Bitboard men(Color color, Role role) const { return by_color_[color] & by_role_[role]; }
  Bitboard men(Piece piece) const { return men(piece.color, piece.role); }
  Square king(Color color) const { return first(men(color, King)); }

  /// The man on an occupied square.
  Piece at(Square square) const {
    int role = 0;
    for (int other = Knight; other <= King; ++other) role += contains(by_role_[other], square) ? other : 0;
    return {.color = contains(by_color_[Black], square) ? Black : White, .role = static_cast<Role>(role)};
  }

  /// Puts a man on an empty square.
  void put(Piece piece, Square square) {
    by_color_[piece.color] |= bit(square);
    by_role_[piece.role] |= bit(square);
  }

  void clear(Square square) {
    for (Bitboard& set : by_color_) set &= ~bit(square);
    for (Bitboard& set : by_role_) set &= ~bit(square);
  }

  /// The board with the men on `vacated` gone, and `piece` on `to`, which must be among them or empty.
  Board rearranged(Bitboard vacated, Piece piece, Square to) const {
    Board next;
#pragma GCC unroll 2
    for (int color = White; color <= Black; ++color) {
      next.by_color_[color] = (by_color_[color] & ~vacated) | (color == piece.color ? bit(to) : 0);
    }
#pragma GCC unroll 6
    for (int role = Pawn; role <= King; ++role) {
      next.by_role_[role] = (by_role_[role] & ~vacated) | (role == piece.role ? bit(to) : 0);
    }
    return next;
  }

  /// The men of `color` that attack a square, if `blockers` were the occupied squares.
  Bitboard attackers(Color color, Square target, Bitboard blockers) const {
    const Bitboard side = men(color);
    Bitboard found = (king_attacks(target) & men(King)) | (knight_attacks(target) & men(Knight)) |
                     (pawn_attacks(~color, target) & men(Pawn));
    for (const Square from : Squares(side & sliders_in_line(target))) {
      if ((between(from, target) & blockers) == 0) found |= bit(from);
    }
    return found & side;
  }

  Bitboard attackers(Color color, Square target) const { return attackers(color, target, occupied()); }

  /// The men of both colours that would attack a square along a line if nothing stood between.
  Bitboard sliders_in_line(Square target) const {
    return (attack_tables.piece[Rook][target] & (men(Rook) | men(Queen))) |
           (attack_tables.piece[Bishop][target] & (men(Bishop) | men(Queen)));
  }

  /// Every square that `color` attacks, if `blockers` were the occupied squares.
  Bitboard attacked_by(Color color, Bitboard blockers) const {
    Bitboard attacked = king_attacks(king(color));
    for (const Square from : Squares(men(color, Pawn))) attacked |= pawn_attacks(color, from);
    for (const Square from : Squares(men(color, Knight))) attacked |= knight_attacks(from);
    for (const Square from : Squares(men(color, Bishop) | men(color, Queen)))
      attacked |= bishop_attacks(from, blockers);
    for (const Square from : Squares(men(color, Rook) | men(color, Queen)))
      attacked |= rook_attacks(from, blockers);
    return attacked;
  }

  Board transformed(Symmetry symmetry) const {
    Board image;
    for (const Square square : Squares(occupied())) image.put(at(square), symmetry(square));
    return image;
  }

  /// The same game with the armies exchanged and the board turned over.
  Board with_colors_swapped() const {
    Board image;
    for (const Color color : colors) image.by_color_[~color] = __builtin_bswap64(by_color_[color]);
    for (const Role role : roles) image.by_role_[role] = __builtin_bswap64(by_role_[role]);
    return image;
  }

  auto operator<=>(const Board&) const = default;

 private:
  std::array<Bitboard, 2> by_color_{};
  std::array<Bitboard, 6> by_role_{};
};

}  // namespace endlore
