#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string_view>

namespace endlore {

enum Color : std::uint8_t { White, Black };
enum Role : std::uint8_t { Pawn, Knight, Bishop, Rook, Queen, King };

inline constexpr std::array<Color, 2> colors{White, Black};
inline constexpr std::array<Role, 6> roles{King, Queen, Rook, Bishop, Knight, Pawn};
inline constexpr std::array<Role, 4> promotions{Queen, Rook, Bishop, Knight};

constexpr Color operator~(Color color) { return color == White ? Black : White; }
constexpr std::string_view name_of(Color color) { return color == White ? "White" : "Black"; }
constexpr std::string_view adjective_of(Color color) { return color == White ? "white" : "black"; }

constexpr std::string_view name_of(Role role) {
  return std::array<std::string_view, 6>{"pawn", "knight", "bishop", "rook", "queen", "king"}[role];
}

constexpr char letter_of(Role role) { return "PNBRQK"[role]; }

/// From a letter of either case.
constexpr std::optional<Role> parse_role(char letter) {
  const std::size_t found = std::string_view("PNBRQKpnbrqk").find(letter);
  if (found == std::string_view::npos) return std::nullopt;
  return static_cast<Role>(found % 6);
}

/// In pawns. The king, who cannot be traded, outweighs the rest.
constexpr int worth_of(Role role) { return std::array{1, 3, 3, 5, 9, 100}[role]; }

struct Piece {
  Color color = White;
  Role role = King;

  auto operator<=>(const Piece&) const = default;
};

/// As in FEN: a capital for White.
constexpr char letter_of(Piece piece) { return (piece.color == White ? "PNBRQK" : "pnbrqk")[piece.role]; }

}  // namespace endlore
