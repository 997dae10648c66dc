#include "solver/chess/attacks.hpp"

namespace endlore {
namespace {

struct Step {
  int files;
  int ranks;
};

constexpr std::array<Step, 8> directions{
    {{0, 1}, {1, 0}, {1, 1}, {-1, 1}, {0, -1}, {-1, 0}, {-1, -1}, {1, -1}}};

constexpr Bitboard stepped(Square from, Step step) {
  const int file = file_of(from) + step.files;
  const int rank = rank_of(from) + step.ranks;
  return on_board(file, rank) ? bit(square_at(file, rank)) : 0;
}

constexpr AttackTables make_attack_tables() {
  AttackTables tables;
  for (const Square from : Squares(all_squares)) {
    tables.pawn[White][from] = stepped(from, {-1, 1}) | stepped(from, {1, 1});
    tables.pawn[Black][from] = stepped(from, {-1, -1}) | stepped(from, {1, -1});
    for (const Square to : Squares(all_squares)) {
      if (file_distance(from, to) * rank_distance(from, to) == 2) tables.piece[Knight][from] |= bit(to);
    }
    for (int direction = 0; direction < 8; ++direction) {
      const Step step = directions[direction];
      Bitboard& ray = tables.ray[direction][from];
      for (Bitboard to = stepped(from, step); to != 0; to = stepped(first(to), step)) {
        tables.between[from][first(to)] = ray;
        ray |= to;
      }
      tables.piece[King][from] |= stepped(from, step);
      tables.piece[direction % 4 < 2 ? Rook : Bishop][from] |= ray;
      tables.piece[Queen][from] |= ray;
    }
  }
  return tables;
}

}  // namespace

constinit const AttackTables attack_tables = make_attack_tables();

}  // namespace endlore
