#pragma once

#include <bit>
#include <cstdint>

#include "solver/chess/piece.hpp"
#include "solver/chess/square.hpp"

namespace endlore {

/// A set of squares.
using Bitboard = std::uint64_t;

inline constexpr Bitboard all_squares = ~Bitboard{0};
inline constexpr Bitboard edge_squares = 0xFF818181818181FF;
inline constexpr Bitboard corner_squares = 0x8100000000000081;
inline constexpr Bitboard light_squares = 0x55AA55AA55AA55AA;

constexpr Bitboard bit(Square square) { return Bitboard{1} << square; }
constexpr Bitboard file_squares(int file) { return Bitboard{0x0101010101010101} << file; }
constexpr Bitboard rank_squares(int rank) { return Bitboard{0xFF} << (8 * rank); }
constexpr bool contains(Bitboard set, Square square) { return (set & bit(square)) != 0; }
constexpr bool more_than_one(Bitboard set) { return (set & (set - 1)) != 0; }
constexpr int count(Bitboard set) { return std::popcount(set); }
constexpr Square first(Bitboard set) { return square_at(std::countr_zero(set)); }
constexpr Square last(Bitboard set) { return square_at(63 - std::countl_zero(set)); }

/// The rank as `color` sees it: 0 is the home rank, 7 the one where pawns promote.
constexpr int relative_rank(Color color, Square square) {
  return color == White ? rank_of(square) : 7 - rank_of(square);
}

/// The square `steps` ahead of `square` for a pawn of `color`.
constexpr Square ahead(Color color, Square square, int steps = 1) {
  return square_at(square + ((color == White ? 8 : -8) * steps));
}

/// The squares of a set, lowest first, for a range-based loop.
class Squares {
 public:
  constexpr explicit Squares(Bitboard set) : rest_(set) {}
  constexpr Squares begin() const { return *this; }
  static constexpr Squares end() { return Squares(0); }
  constexpr Square operator*() const { return first(rest_); }
  constexpr void operator++() { rest_ &= rest_ - 1; }
  bool operator==(const Squares&) const = default;

 private:
  Bitboard rest_;
};

constexpr Bitboard transformed(Bitboard set, Symmetry symmetry) {
  Bitboard image = 0;
  for (const Square square : Squares(set)) image |= bit(symmetry(square));
  return image;
}

/// The least rectangle that holds the squares, of which there must be one.
constexpr Bitboard bounding_rectangle(Bitboard squares) {
  Bitboard in_one_rank = 0;
  for (const Square square : Squares(squares)) in_one_rank |= bit(square_at(file_of(square)));
  Bitboard rectangle = 0;
  for (int rank = rank_of(first(squares)); rank <= rank_of(last(squares)); ++rank) {
    for (int file = first(in_one_rank); file <= last(in_one_rank); ++file)
      rectangle |= bit(square_at(file, rank));
  }
  return rectangle;
}

/// The set and every square a king's move from it.
constexpr Bitboard surroundings(Bitboard set) {
  const Bitboard row = set | ((set << 1) & ~file_squares(0)) | ((set >> 1) & ~file_squares(7));
  return row | (row << 8) | (row >> 8);
}

}  // namespace endlore
