#include "solver/store/codec/slices.hpp"

namespace endlore {
namespace {

using EightValues [[gnu::vector_size(16)]] = std::int16_t;

EightValues eight_at(const Value* values) {
  EightValues eight;
  std::memcpy(&eight, values, sizeof eight);
  return eight;
}

/// What one square of a man adds to a place in the source, and in the target.
struct Axis {
  std::size_t from = 0;
  std::size_t to = 0;
};

template <bool adds>
void put(Value* target, EightValues values) {
  const EightValues held = eight_at(target);
  if (adds) values = held > values ? held : values;
  std::memcpy(static_cast<void*>(target), &values, sizeof values);
}

/// Eight rows of a square of values become columns.
void copy_turned(const Value* source, Value* target) {
  std::array<EightValues, 8> rows;
#pragma GCC unroll 8
  for (std::size_t row = 0; row < 8; ++row) rows[row] = eight_at(source + (row * 64));
  // Three perfect shuffles transpose them.
#pragma GCC unroll 3
  for (int round = 0; round < 3; ++round) {
    const std::array<EightValues, 8> before = rows;
#pragma GCC unroll 4
    for (std::size_t row = 0; row < 4; ++row) {
      rows[2 * row] = __builtin_shufflevector(before[row], before[row + 4], 0, 8, 1, 9, 2, 10, 3, 11);
      rows[(2 * row) + 1] = __builtin_shufflevector(before[row], before[row + 4], 4, 12, 5, 13, 6, 14, 7, 15);
    }
  }
#pragma GCC unroll 8
  for (std::size_t row = 0; row < 8; ++row) put<false>(target + (row * 64), rows[row]);
}

/// Rows that lie `from` apart in the source become columns in the target. Rows so far apart would push each
/// other out of the cache, so each is touched only once.
template <bool adds>
void copy_square_turned(const Value* source, std::size_t from, Value* target, std::size_t to) {
  Block straight;
  Block turned;
  for (std::size_t row = 0; row < 64; ++row) std::copy_n(source + (row * from), 64, &straight[64 * row]);
  for (std::size_t row = 0; row < 64; row += 8) {
    for (std::size_t column = 0; column < 64; column += 8)
      copy_turned(&straight[(64 * row) + column], &turned[(64 * column) + row]);
  }
  for (std::size_t row = 0; row < 64; ++row) {
    for (std::size_t column = 0; column < 64; column += 8)
      put<adds>(target + (row * to) + column, eight_at(&turned[(64 * row) + column]));
  }
}

/// Copies values with any number of axes into another order. With `adds` the greater value stays.
template <bool adds>
void copy_cube(const Value* source, Value* target, std::span<Axis> axes) {
  // The axes along which the target and then the source run on come last.
  const auto lateness = [](Axis axis) { return (axis.to == 1 ? 1 : 0) + (axis.from == 1 ? 2 : 0); };
  if (!std::ranges::is_sorted(axes, {}, lateness)) std::ranges::sort(axes, {}, lateness);
  const Axis last = axes.back();
  const bool is_turned = axes.size() > 1 && last.from == 1 && axes[axes.size() - 2].to == 1;
  if (axes.size() > (is_turned ? 2 : 1)) {
    for (std::size_t square = 0; square < 64; ++square)
      copy_cube<adds>(source + (square * axes[0].from), target + (square * axes[0].to), axes.subspan(1));
  } else if (is_turned) {
    copy_square_turned<adds>(source, axes[0].from, target, last.to);
  } else if (last.from == 1 && last.to == 1) {
    for (std::size_t square = 0; square < 64; square += 8)
      put<adds>(target + square, eight_at(source + square));
  } else {
    for (std::size_t square = 0; square < 64; ++square) {
      Value& held = target[square * last.to];
      held = adds ? std::max(held, source[square * last.from]) : source[square * last.from];
    }
  }
}

std::vector<Axis> axes_from_slice(const Paging::Strides& strides) {
  std::vector<Axis> axes;
  for (std::size_t man = 1; man < strides.size(); ++man) {
    if (strides[man] != 0) axes.push_back({.from = strides[man], .to = std::size_t{1} << (6 * (3 - man))});
  }
  return axes;
}

}  // namespace

void gather_page(const Paging& paging, std::size_t page, std::span<const Value> slice,
                 std::span<Block> blocks) {
  const Paging::Strides& strides = paging.strides();
  std::vector<Axis> axes = axes_from_slice(strides);
  copy_cube<false>(&slice[page % 64 * strides[0]], blocks.front().data(), axes);
}

void scatter_page(const Paging& paging, std::size_t page, std::span<const Block> blocks,
                  std::span<Value> slice) {
  const Paging::Strides& strides = paging.strides();
  std::vector<Axis> axes = axes_from_slice(strides);
  for (Axis& axis : axes) std::swap(axis.from, axis.to);
  copy_cube<false>(blocks.front().data(), &slice[page % 64 * strides[0]], axes);
}

// Each man is exchanged with each twin before him, and that reaches every order.
void add_twins_in_every_order(const Layout& layout, std::span<Value> slice) {
  const std::span<const Piece> men = std::span(layout.men()).subspan(layout.fixed_men());
  for (std::size_t later = 1; later < men.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      if (men[earlier] != men[later]) continue;
      std::vector<Axis> axes;
      for (std::size_t stride = layout.slice_size() / 64; stride > 0; stride /= 64)
        axes.push_back({stride, stride});
      std::swap(axes[earlier].to, axes[later].to);
      copy_cube<true>(slice.data(), slice.data(), axes);
    }
  }
}

}  // namespace endlore
