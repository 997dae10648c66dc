#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace endlore {

/// a1 is 0, b1 is 1, h8 is 63. Files and ranks count from 0.
enum Square : std::uint8_t {};

constexpr Square square_at(int index) { return static_cast<Square>(index); }
constexpr Square square_at(int file, int rank) { return square_at((rank * 8) + file); }
constexpr int file_of(Square square) { return square & 7; }
constexpr int rank_of(Square square) { return square >> 3; }
constexpr bool on_board(int file, int rank) { return file >= 0 && file < 8 && rank >= 0 && rank < 8; }
constexpr bool is_light(Square square) { return (file_of(square) + rank_of(square)) % 2 == 1; }

constexpr int gap(int a, int b) { return a > b ? a - b : b - a; }
constexpr int file_distance(Square a, Square b) { return gap(file_of(a), file_of(b)); }
constexpr int rank_distance(Square a, Square b) { return gap(rank_of(a), rank_of(b)); }

/// In king moves.
constexpr int distance(Square a, Square b) { return std::max(file_distance(a, b), rank_distance(a, b)); }

inline std::string name_of(Square square) {
  return {static_cast<char>('a' + file_of(square)), static_cast<char>('1' + rank_of(square))};
}

constexpr std::optional<Square> parse_square(std::string_view text) {
  if (text.size() != 2 || !on_board(text[0] - 'a', text[1] - '1')) return std::nullopt;
  return square_at(text[0] - 'a', text[1] - '1');
}

/// One of the board's eight symmetries: the mirrors first, then the reflection in the a1-h8 diagonal.
struct Symmetry {
  bool mirror_files = false;
  bool mirror_ranks = false;
  bool transpose = false;

  static constexpr Symmetry numbered(int number) {
    return {.mirror_files = (number & 1) != 0, .mirror_ranks = (number & 2) != 0, .transpose = number >= 4};
  }

  constexpr Square operator()(Square square) const {
    const int mirrored = square ^ (mirror_files ? 7 : 0) ^ (mirror_ranks ? 56 : 0);
    return square_at(transpose ? ((mirrored & 7) << 3) | (mirrored >> 3) : mirrored);
  }

  auto operator<=>(const Symmetry&) const = default;
};

}  // namespace endlore
