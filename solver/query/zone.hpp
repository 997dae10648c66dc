#pragma once

#include <array>

#include "solver/probe/oracle.hpp"

namespace endlore {

/// The result with one man on each square where he could stand, and all else as it is.
struct Zone {
  Position position;
  Square man;
  /// By the result for the side to move.
  std::array<Bitboard, 3> squares{};

  Bitboard with(Result result) const { return squares.at(static_cast<std::size_t>(result)); }
  /// Nothing where he cannot stand.
  std::optional<Result> at(Square square) const {
    for (const Result result : {Result::Win, Result::Draw, Result::Loss}) {
      if (contains(with(result), square)) return result;
    }
    return std::nullopt;
  }
  Bitboard legal() const { return squares[0] | squares[1] | squares[2]; }
};

/// Nothing if that is no legal position. A move of the man ends any right to take en passant.
std::optional<Position> with_man_on(const Position& position, Square man, Square to);

/// Throws InputError if no man stands there.
Zone zone_of(Oracle& oracle, const Position& position, Square man, Bitboard among = all_squares);

/// The side to move is not in check, and has no capture or promotion.
bool is_quiet(const Position& position);

/// It is quiet, and one step of either king gives a quiet position with another result.
bool is_critical(Oracle& oracle, const Position& position);

}  // namespace endlore
