// The format is described in docs/reference/formats.md.

#include "solver/store/codec/format_1.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>

#include "solver/retro/sets/legality.hpp"

namespace endlore {
namespace {

constexpr unsigned escape = 255;
constexpr std::size_t longest_code = 3;

constexpr Value value_of(unsigned code) {
  if (code == 0) return Value::draw();
  const Plies depth{static_cast<int>((code - 1) / 2)};
  return code % 2 == 0 ? Value::loss(depth) : Value::win(depth);
}

constexpr std::array<Value, escape> short_codes = [] {
  std::array<Value, escape> values;
  for (unsigned code = 0; code < escape; ++code) values[code] = value_of(code);
  return values;
}();

}  // namespace

bool decode_format_1(const Layout& layout, std::size_t slice, Color turn, std::string_view frame,
                     std::span<Value> values) {
  // No frame, however damaged, makes the loop below read more than this.
  const std::size_t room = longest_code * values.size();
  const auto codes = std::make_unique_for_overwrite<std::uint8_t[]>(room);
  const std::size_t length = ZSTD_decompress(codes.get(), room, frame.data(), frame.size());
  if (ZSTD_isError(length) != 0) return false;
  std::vector<Word> positions(layout.slice_words());
  find_legal(layout, slice, turn, positions);
  const std::vector<Word> in_order = twins_in_order(layout);
  std::ranges::fill(values, Value());
  const bool last_is_twin = std::ranges::count(layout.men(), layout.men().back()) > 1;
  const std::uint8_t* next = codes.get();
  for (std::size_t word = 0; word < positions.size(); ++word) {
    Value* const row = &values[word * 64];
    for (const Square square : Squares(positions[word] & in_order[word])) {
      if (*next == escape) {
        row[square] = value_of(next[1] | (unsigned{next[2]} << 8));
        next += longest_code;
      } else {
        row[square] = short_codes[*next++];
      }
    }
    // Unless the last man is one of the twins, a whole row repeats an earlier one.
    if (!last_is_twin && in_order[word] == 0) {
      if (positions[word] != 0) std::copy_n(&values[with_twins_in_order(layout, word * 64)], 64, row);
      continue;
    }
    for (const Square square : Squares(positions[word] & ~in_order[word])) {
      row[square] = values[with_twins_in_order(layout, (word * 64) + square)];
    }
  }
  return next == codes.get() + length;
}

}  // namespace endlore
