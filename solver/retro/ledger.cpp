#include "solver/retro/ledger.hpp"

#include <bit>

namespace endlore {
namespace {

/// Each bit of a byte in a 16-bit field of its own.
using Spread [[gnu::vector_size(16)]] = std::uint16_t;

constexpr std::array<Spread, 256> spread_bits = [] {
  std::array<Spread, 256> table{};
  for (unsigned byte = 0; byte < 256; ++byte) {
    const auto at = [&](int place) { return static_cast<std::uint16_t>((byte >> place) & 1); };
    table[byte] = Spread{at(0), at(1), at(2), at(3), at(4), at(5), at(6), at(7)};
  }
  return table;
}();

}  // namespace

Ledger::Ledger(const Stage& stage, const Representatives& representatives)
    : stage_(stage), open_(stage.empty_set()), changes_(stage.slices()) {
  for (std::size_t slice = 0; slice < stage.slices(); ++slice) {
    representatives_.push_back(representatives.in(stage.first_slice() + slice));
    open_.set_used(slice, true);
  }
}

void Ledger::prepare() {
  for (const std::vector<Change>& changes : changes_) {
    if (std::bit_width(changes.size() + 1) > planes_.size()) planes_.push_back(stage_.empty_set());
  }
}

void Ledger::decide(std::size_t slice, const Word* positions, Value value) {
  const std::span<const Word> counted = representatives_[slice];
  std::uint64_t distinct = 0;
#pragma GCC unroll 4
  for (std::size_t word = 0; word < counted.size(); ++word)
    distinct += count(positions[word] & counted[word]);
  changes_[slice].push_back({.value = value, .distinct_positions = distinct});
  Word* const plane = planes_[std::countr_zero(changes_[slice].size())].slice(slice);
  stage_.kernel().close(plane, open_.slice(slice), positions, stage_.words());
}

void Ledger::finish() {
  prepare();
  stage_.for_each_slice([&](std::size_t slice) { decide(slice, open_.slice(slice), Value::draw()); });
}

void Ledger::add_to(Tally& tally) const {
  for (const std::vector<Change>& changes : changes_) {
    for (const Change& change : changes) {
      if (change.distinct_positions != 0) tally[change.value] += change.distinct_positions;
    }
  }
}

void Ledger::read(std::size_t slice, std::span<Value> values) const {
  const std::vector<Change>& changes = changes_[slice];
  const std::size_t planes = std::bit_width(changes.size());
  std::vector<Value> by_code(std::size_t{1} << planes);
  for (std::size_t change = 1; change <= changes.size(); ++change) {
    by_code[change ^ (change >> 1)] = changes[change - 1].value;
  }
  for (std::size_t word = 0; word < values.size() / 64; ++word) {
    const std::size_t place = stage_.place_of(word);
    std::array<Spread, 8> codes{};
    for (std::size_t plane = planes; plane-- > 0;) {
      const Word bits = planes_[plane].slice(slice)[place];
#pragma GCC unroll 8
      for (int rank = 0; rank < 8; ++rank)
        codes[rank] += codes[rank] + spread_bits[(bits >> (8 * rank)) & 255];
    }
    const auto flat = std::bit_cast<std::array<std::uint16_t, 64>>(codes);
#pragma GCC unroll 8
    for (std::size_t square = 0; square < 64; ++square) values[(word * 64) + square] = by_code[flat[square]];
  }
}

}  // namespace endlore
