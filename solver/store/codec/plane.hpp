#pragma once

#include <array>
#include <bit>
#include <cstring>

#include "solver/retro/byte_row.hpp"

namespace endlore {

/// Sixteen bytes at once, which every processor has.
using Sixteen [[gnu::vector_size(16)]] = std::uint8_t;

/// A byte for each square of one man.
struct ByteRow {
  static constexpr int parts = 4;

  static ByteRow filled(std::uint8_t byte) {
    return made_of([&](int) { return Sixteen{} + byte; });
  }

  /// 255 on these squares, and 0 on the others.
  static ByteRow marking(Bitboard squares) {
    return made_of([&](int part) {
      constexpr Bitboard each_byte = 0x0101010101010101;
      constexpr Sixteen files{1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
      using Two [[gnu::vector_size(16)]] = Bitboard;
      const Bitboard ranks = squares >> (16 * part);
      const Two spread{(ranks & 255) * each_byte, ((ranks >> 8) & 255) * each_byte};
      return reinterpret_cast<Sixteen>((reinterpret_cast<Sixteen>(spread) & files) == files);
    });
  }

  /// From `make(part)`.
  template <typename Make>
  static ByteRow made_of(Make make) {
    return {{make(0), make(1), make(2), make(3)}};
  }

  std::uint8_t* bytes() { return reinterpret_cast<std::uint8_t*>(part.data()); }
  const std::uint8_t* bytes() const { return reinterpret_cast<const std::uint8_t*>(part.data()); }

  std::array<Sixteen, parts> part;
};

inline Sixteen where_equal(Sixteen one, Sixteen other) { return reinterpret_cast<Sixteen>(one == other); }
inline Sixteen lesser(Sixteen one, Sixteen other) { return one < other ? one : other; }
/// The bytes of `mask` are 0 or 255.
inline Sixteen chosen(Sixteen mask, Sixteen if_set, Sixteen otherwise) {
  return (mask & if_set) | (~mask & otherwise);
}

/// A byte for each position of a block: a row for each square of one man, across those of another.
using Plane = std::array<ByteRow, 64>;

Plane transposed(const Plane& plane);

/// What stands in a plane where it has no position, or nothing is known of the position.
inline constexpr std::uint8_t no_code = 255;

/// Finds, square by square, a byte that many of some rows have: the one that most have, if there is one.
class Vote {
 public:
  /// `no_code` is no vote.
  void add(const ByteRow& row) {
    for (int part = 0; part < ByteRow::parts; ++part) {
      const Sixteen given = row.part[part];
      Sixteen& lead = leads_.part[part];
      const Sixteen votes = ~where_equal(given, Sixteen{} + no_code);
      const Sixteen leader = chosen(votes & where_equal(lead, Sixteen{}), given, leaders_.part[part]);
      // One more for the leader, and one less for any other.
      lead -= votes & (where_equal(given, leader) | 1);
      leaders_.part[part] = leader;
    }
  }

  const ByteRow& winners() const { return leaders_; }

 private:
  ByteRow leaders_ = ByteRow::filled(no_code);
  ByteRow leads_{};
};

/// For each position of a plane, the least byte that the man whose square is the row can reach by one move.
/// He cannot pass the squares of `others`, or the man whose square is the column.
Plane least_within_a_move(const Plane& plane, Role role, Bitboard others);

}  // namespace endlore
