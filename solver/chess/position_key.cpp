#include "solver/chess/position_key.hpp"

#include <algorithm>
#include <limits>
#include <ranges>
#include <utility>

namespace endlore {
namespace {

constexpr std::array<Role, 6> key_order{Pawn, King, Queen, Rook, Bishop, Knight};

}  // namespace

// Six bits for each man, six for the en passant square, and one for the side to move.
PositionKey key_of(const Position& position) {
  const Board& board = position.board();
  std::uint64_t least = std::numeric_limits<std::uint64_t>::max();
  for (int number = 0; number < (board.men(Pawn) == 0 ? 8 : 2); ++number) {
    const Symmetry symmetry = Symmetry::numbered(number);
    std::uint64_t key = 0;
    for (const Role role : key_order) {
      if (board.men(role) == 0) continue;
      for (const Color color : colors) {
        for (const Square square : Squares(transformed(board.men(color, role), symmetry)))
          key = (key << 6) | square;
      }
    }
    const std::optional<Square> passed = position.setup().en_passant;
    least = std::min(least, (key << 6) | (passed ? symmetry(*passed) : Square{}));
  }
  return PositionKey{(least << 1) | position.turn()};
}

Position position_of(Material material, PositionKey key) {
  auto rest = static_cast<std::uint64_t>(key);
  const auto take = [&](int bits) {
    return static_cast<int>(std::exchange(rest, rest >> bits) & ((1U << bits) - 1));
  };
  Setup setup;
  setup.turn = static_cast<Color>(take(1));
  const int passed = take(6);
  for (const Role role : key_order | std::views::reverse) {
    for (const Color color : {Black, White}) {
      for (int man = 0; man < material.count({color, role}); ++man)
        setup.board.put({color, role}, square_at(take(6)));
    }
  }
  if (passed == 0) return Position::trusted(setup.board, setup.turn);
  setup.en_passant = square_at(passed);
  std::vector<std::string> notes;
  return Position::validated(setup, notes);
}

}  // namespace endlore
