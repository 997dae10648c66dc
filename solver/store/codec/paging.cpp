// All of this is part of the format of tables.

#include "solver/store/codec/paging.hpp"

#include <algorithm>
#include <numeric>

#include "solver/retro/sets/legality.hpp"

namespace endlore {
namespace {

/// About how many moves a man has.
int mobility_of(Role role) { return std::array{4, 6, 9, 14, 20, 7}[role]; }

/// The layout's men, with two of `side`'s last if it has so many that are not fixed: a pair of twins, or else
/// the most mobile.
std::vector<int> order_for(const Layout& layout, Color side) {
  const std::vector<Piece>& men = layout.men();
  std::vector<int> order(men.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order.begin() + layout.fixed_men(), order.end(), {}, [&](int man) {
    if (men[man].color != side) return 0;
    return mobility_of(men[man].role) + (layout.material().count(men[man]) > 1 ? 30 : 0);
  });
  if (layout.dimensions() == 3) std::sort(order.begin() + layout.fixed_men(), order.end() - 2);
  return order;
}

/// In thousandths: how many of a side's moves stay in a block.
int share_in_block(const Layout& layout, Color side) {
  const std::vector<int> order = order_for(layout, side);
  int within = 0;
  int all = 0;
  for (int place = 0; place <= layout.last_man(); ++place) {
    const Piece piece = layout.men()[order[place]];
    if (piece.color != side) continue;
    all += mobility_of(piece.role);
    if (place >= std::max(layout.fixed_men(), layout.last_man() - 1)) within += mobility_of(piece.role);
  }
  return 1000 * within / all;
}

}  // namespace

Paging::Paging(const Layout& layout)
    : layout_(layout),
      follower_(share_in_block(layout, Black) > share_in_block(layout, White) ? Black : White),
      numbers_(order_for(layout, follower_)) {
  for (const int man : numbers_) men_.push_back(layout.men()[man]);
  for (int place = layout.fixed_men(); place <= layout.last_man(); ++place) {
    strides_[3 - (layout.last_man() - place)] = std::size_t{1} << (6 * (layout.last_man() - numbers_[place]));
    has_twins_ |= std::ranges::count(men_, men_[place]) > 1;
  }
}

Paging::Address Paging::address_of(std::uint64_t index) const {
  std::size_t offset = layout_.offset_of(index);
  if (has_twins_) offset = with_twins_in_order(layout_, offset);
  const int last = layout_.last_man();
  std::uint64_t place = layout_.slice_of(index) << (layout_.dimensions() == 0 ? 6 : 0);
  for (int man = layout_.fixed_men(); man <= last; ++man)
    place = (place << 6) | ((offset >> (6 * (last - numbers_[man]))) & 63);
  return {.block = place / block_size, .offset = place % block_size};
}

Placement Paging::squares_of(std::uint64_t block) const {
  return layout_.placement_at(layout_.dimensions() == 0 ? block * 64 : block * block_size);
}

Bitboard Paging::others_in(std::uint64_t block) const {
  const Placement squares = squares_of(block);
  Bitboard others = 0;
  for (int man = 0; man < layout_.last_man() - 1; ++man) others |= bit(squares[man]);
  return others;
}

/// Where `attacker` attacks the other king, or any other man. The two men of the block hide nobody.
BlockSet Paging::contacts(const Placement& squares, Bitboard others, Color attacker, bool with_king) const {
  const int row = layout_.last_man() - 1;
  const auto is_target = [&](Piece piece) {
    return piece.color != attacker && (piece.role == King) == with_king;
  };
  Bitboard attacked = 0;
  Bitboard targets = 0;
  for (int man = 0; man < row; ++man) {
    if (men_[man].color == attacker) attacked |= attacks(men_[man], squares[man], others);
    if (is_target(men_[man])) targets |= bit(squares[man]);
  }
  const auto in_contact = [&](Piece piece) {
    Bitboard found = is_target(piece) ? attacked : 0;
    for (const Square target : Squares(piece.color == attacker ? targets : 0))
      found |= attacks(piece, target, others);
    return found;
  };
  BlockSet found;
  found.fill((attacked & targets) != 0 ? all_squares : in_contact(column_man()));
  for (const Square square : Squares(in_contact(row_man()))) found[square] = all_squares;
  for (const auto& [one, other] : {std::pair(row_man(), column_man()), {column_man(), row_man()}}) {
    if (one.color != attacker || !is_target(other)) continue;
    for (const Square square : Squares(~others)) found[square] |= attacks(one, square, others);
  }
  return found;
}

BlockScene Paging::scene_of(std::uint64_t block, Color turn) const {
  const Placement squares = squares_of(block);
  const int row = layout_.last_man() - 1;
  BlockScene scene;
  // With a single free man there is a single row, which comes first.
  if (layout_.dimensions() == 0) {
    scene.stored[0] = legal_in_line(men_, squares, turn)[squares[row]];
    return scene;
  }
  Bitboard rows = all_squares;
  Bitboard columns = all_squares;
  for (int man = layout_.fixed_men(); man < row; ++man) {
    if (man + 1 < row && men_[man] == men_[man + 1] && squares[man] > squares[man + 1]) return scene;
    if (men_[man] == row_man()) rows &= all_squares << squares[man];
    if (men_[man] == column_man()) columns &= all_squares << squares[man];
  }
  scene.stored = legal_in_line(men_, squares, turn);
  const bool are_twins = row_man() == column_man();
  for (const Square square : Squares(all_squares))
    scene.stored[square] &= contains(rows, square) ? columns & (all_squares << (are_twins ? square : 0)) : 0;
  const Bitboard others = others_in(block);
  scene.captures = contacts(squares, others, turn, false);
  scene.checks = contacts(squares, others, ~turn, true);
  return scene;
}

}  // namespace endlore
