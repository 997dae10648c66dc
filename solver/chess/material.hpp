#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "solver/chess/board.hpp"

namespace endlore {

/// The men of an ending, by colour and role. Each side always has its king.
class Material {
 public:
  /// The bare kings.
  Material() = default;
  explicit Material(const Board& board) {
    for (const Square square : Squares(board.occupied() & ~board.men(King))) {
      counts_ += unit(board.at(square));
    }
  }

  /// Reads `KPKR`, `KPvKR`, `kp-kr` or the GBR code `0300.10`. Throws InputError.
  static Material parse(std::string_view text);

  int count(Piece piece) const {
    return piece.role == King ? 1 : static_cast<int>((counts_ >> shift(piece)) & 15);
  }
  int men() const { return static_cast<int>(pieces().size()); }
  bool has_pawns() const { return count({White, Pawn}) + count({Black, Pawn}) > 0; }
  /// Whether it has all the men of another, and perhaps more.
  bool includes(Material part) const;
  bool is_bare_kings() const { return counts_ == 0; }
  bool has_lone_king(Color side) const { return static_cast<std::uint32_t>(counts_ >> (32 * side)) == 0; }

  /// Every man: White's first, and each side's from the king down to the pawns.
  std::vector<Piece> pieces() const;

  Material with(Piece piece) const { return Material(counts_ + unit(piece)); }
  Material without(Piece piece) const { return Material(counts_ - unit(piece)); }
  Material with_colors_swapped() const { return Material((counts_ << 32) | (counts_ >> 32)); }

  /// An ending and its twin with the colours swapped share one table, in which White is the stronger.
  bool is_normal() const;
  Material normal() const { return is_normal() ? *this : with_colors_swapped(); }

  /// What one capture, promotion or capturing promotion by `side` can leave.
  std::vector<Material> successors(Color side) const;

  /// As in `KPKR`.
  std::string name() const;
  /// As in `0300.10`; empty if a side has three pieces of a kind, which the code cannot say.
  std::string gbr() const;

  auto operator<=>(const Material&) const = default;

 private:
  explicit Material(std::uint64_t counts) : counts_(counts) {}
  static constexpr int shift(Piece piece) { return (32 * piece.color) + (4 * piece.role); }
  static constexpr std::uint64_t unit(Piece piece) { return std::uint64_t{1} << shift(piece); }

  std::uint64_t counts_ = 0;
};

/// The normal endings of exactly `men` men.
std::vector<Material> endings_of(int men);

}  // namespace endlore
