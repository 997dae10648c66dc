// The format is described in docs/reference/formats.md.

#include "solver/store/block_codec.hpp"

#include <zstd.h>

#include <algorithm>
#include <memory>
#include <new>

#include "solver/retro/sets/legality.hpp"

namespace endlore {
namespace {

constexpr int compression_level = 3;
constexpr unsigned escape = 255;
constexpr std::size_t longest_code = 3;

constexpr unsigned code_of(Value value) {
  if (value == Value::draw()) return 0;
  return static_cast<unsigned>((2 * value.plies().count) + (value.result() == Result::Loss ? 2 : 1));
}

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

BlockCodec::BlockCodec(const Layout& layout) : layout_(layout), twins_in_order_(twins_in_order(layout)) {}

std::vector<Word> BlockCodec::legal(std::size_t slice, Color turn) const {
  std::vector<Word> positions(layout_.slice_words());
  find_legal(layout_, slice, turn, positions);
  return positions;
}

std::string BlockCodec::encode(std::size_t slice, Color turn, std::span<const Value> values) const {
  const std::vector<Word> positions = legal(slice, turn);
  const auto codes = std::make_unique_for_overwrite<std::uint8_t[]>(longest_code * values.size());
  std::uint8_t* end = codes.get();
  for (std::size_t word = 0; word < positions.size(); ++word) {
    const Value* const row = &values[word * 64];
    for (const Square square : Squares(positions[word] & twins_in_order_[word])) {
      const unsigned code = code_of(row[square]);
      *end++ = static_cast<std::uint8_t>(std::min(code, escape));
      if (code < escape) continue;
      *end++ = static_cast<std::uint8_t>(code);
      *end++ = static_cast<std::uint8_t>(code >> 8);
    }
  }
  const auto length = static_cast<std::size_t>(end - codes.get());
  std::string block(ZSTD_compressBound(length), '\0');
  const std::size_t packed =
      ZSTD_compress(block.data(), block.size(), codes.get(), length, compression_level);
  if (ZSTD_isError(packed) != 0) throw std::bad_alloc();
  return block.substr(0, packed);
}

bool BlockCodec::decode(std::size_t slice, Color turn, std::string_view block,
                        std::span<Value> values) const {
  // No block, however damaged, makes the loop below read more than this.
  const std::size_t room = longest_code * values.size();
  const auto codes = std::make_unique_for_overwrite<std::uint8_t[]>(room);
  const std::size_t length = ZSTD_decompress(codes.get(), room, block.data(), block.size());
  if (ZSTD_isError(length) != 0) return false;
  const std::vector<Word> positions = legal(slice, turn);
  std::ranges::fill(values, Value());
  const bool last_is_twin = std::ranges::count(layout_.men(), layout_.men().back()) > 1;
  const std::uint8_t* next = codes.get();
  for (std::size_t word = 0; word < positions.size(); ++word) {
    Value* const row = &values[word * 64];
    for (const Square square : Squares(positions[word] & twins_in_order_[word])) {
      if (*next == escape) {
        row[square] = value_of(next[1] | (unsigned{next[2]} << 8));
        next += longest_code;
      } else {
        row[square] = short_codes[*next++];
      }
    }
    // Unless the last man is one of the twins, a whole row repeats an earlier one.
    if (!last_is_twin && twins_in_order_[word] == 0) {
      if (positions[word] != 0) std::copy_n(&values[with_twins_in_order(layout_, word * 64)], 64, row);
      continue;
    }
    for (const Square square : Squares(positions[word] & ~twins_in_order_[word])) {
      row[square] = values[with_twins_in_order(layout_, (word * 64) + square)];
    }
  }
  return next == codes.get() + length;
}

}  // namespace endlore
