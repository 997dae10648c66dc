#include "solver/store/codec/model.hpp"

#include <utility>

namespace endlore {
namespace {

/// A symbol's *level* is how many times its count is a factor of root two under that of the likeliest.
struct Weighed {
  std::uint32_t level = 0;
  std::uint32_t symbol = 0;

  auto operator<=>(const Weighed&) const = default;
};

constexpr std::uint32_t deepest_level = 31;
constexpr std::size_t most_symbols = 258;

constexpr std::uint64_t weight_of(std::uint32_t level) {
  return (level % 2 == 0 ? 65536U : 46341U) >> (level / 2);
}

// In whole numbers, so that every machine writes the same bytes.
std::uint32_t level_of(std::uint64_t count, std::uint64_t greatest) {
  constexpr std::uint64_t half_a_level = 77936;
  std::uint32_t level = 0;
  while (level < deepest_level && weight_of(level) * greatest > count * half_a_level) ++level;
  return level;
}

/// Calls `visit(symbol, begin, end)` for symbols that are sorted by level.
template <typename Visit>
void share_out(std::span<const Weighed> symbols, Visit visit) {
  std::uint64_t total = 0;
  for (const Weighed one : symbols) total += weight_of(one.level);
  const std::uint64_t scale = ((whole_range - symbols.size()) << 16) / total;
  const auto length_of = [&](Weighed one) {
    return static_cast<std::uint32_t>(1 + ((weight_of(one.level) * scale) >> 16));
  };
  std::uint32_t end = whole_range;
  for (const Weighed one : symbols.subspan(1)) end -= length_of(one);
  visit(symbols.front().symbol, 0U, end);
  for (const Weighed one : symbols.subspan(1)) {
    visit(one.symbol, end, end + length_of(one));
    end += length_of(one);
  }
}

constexpr int level_bits = 1;

}  // namespace

Model::Model(RangeDecoder& decoder) : parts_(3), first_part_(most_contexts) {
  std::vector<Weighed> symbols;
  for (std::size_t context = decoder.take_small(); context < most_contexts;
       context += 1 + decoder.take_small()) {
    symbols.resize(std::min<std::size_t>(most_symbols, 1 + decoder.take_small()));
    std::uint32_t next = 0;
    for (Weighed& one : symbols) {
      one.symbol = next + decoder.take_small();
      next = one.symbol + 1;
      if (symbols.size() == 1) {
        one.level = 0;
        continue;
      }
      one.level = decoder.take_small() << level_bits;
      one.level = std::min(deepest_level, one.level + decoder.take_bits(level_bits));
    }
    std::ranges::sort(symbols);
    first_part_[context] = static_cast<std::uint32_t>(parts_.size());
    share_out(symbols, [&](std::uint32_t symbol, std::uint32_t, std::uint32_t end) {
      parts_.push_back({static_cast<std::uint16_t>(end - 1), static_cast<std::uint16_t>(symbol)});
    });
    for (std::size_t held = symbols.size(); held < 3; ++held) parts_.emplace_back();
  }
  parts_.shrink_to_fit();
}

void Model::prefetch() const {
  // The contexts that are used most come first.
  constexpr std::size_t in_a_line = 16;
  for (std::size_t at = 0; at < std::min<std::size_t>(parts_.size(), 1024); at += in_a_line)
    __builtin_prefetch(&parts_[at]);
  for (std::size_t at = 0; at < first_part_.size() / 3; at += in_a_line) __builtin_prefetch(&first_part_[at]);
}

ModelWriter::ModelWriter(std::span<const Event> events, Alphabets alphabets, RangeEncoder& encoder)
    : intervals_(alphabets.slot_of(alphabets.contexts())) {
  for (std::size_t context = 0; context <= alphabets.contexts(); ++context)
    slots_.push_back(static_cast<std::uint32_t>(alphabets.slot_of(context)));
  // The two fields serve first as two counters, so that a run of equal events does not wait on one.
  for (std::size_t number = 0; number < events.size(); number += 2) {
    ++intervals_[slots_[events[number].context] + events[number].symbol].begin;
    if (number + 1 < events.size())
      ++intervals_[slots_[events[number + 1].context] + events[number + 1].symbol].length;
  }
  std::vector<Weighed> symbols;
  std::size_t next_context = 0;
  for (std::size_t context = 0; context < alphabets.contexts(); ++context) {
    const std::span<Interval> own(&intervals_[slots_[context]], slots_[context + 1] - slots_[context]);
    std::uint32_t greatest = 0;
    for (const Interval counts : own) greatest = std::max(greatest, counts.begin + counts.length);
    if (greatest == 0) continue;
    symbols.clear();
    for (std::uint32_t symbol = 0; symbol < own.size(); ++symbol) {
      if (const std::uint32_t count = own[symbol].begin + own[symbol].length; count > 0)
        symbols.push_back({level_of(count, greatest), symbol});
    }
    encoder.put_small(static_cast<std::uint32_t>(context - std::exchange(next_context, context + 1)));
    encoder.put_small(static_cast<std::uint32_t>(symbols.size() - 1));
    for (std::uint32_t next = 0; const Weighed one : symbols) {
      encoder.put_small(one.symbol - std::exchange(next, one.symbol + 1));
      if (symbols.size() == 1) continue;
      encoder.put_small(one.level >> level_bits);
      encoder.put_bits(one.level % (1U << level_bits), level_bits);
    }
    std::ranges::sort(symbols);
    share_out(symbols, [&](std::uint32_t symbol, std::uint32_t begin, std::uint32_t end) {
      own[symbol] = {begin, end - begin};
    });
  }
  encoder.put_small(static_cast<std::uint32_t>(most_contexts - next_context));
}

void ModelWriter::encode(std::span<const Event> events, RangeEncoder& encoder) const {
  // A copy of its own can stay in registers.
  RangeEncoder local = encoder;
  const Interval* const intervals = intervals_.data();
  const std::uint32_t* const slots = slots_.data();
  for (const Event event : events) {
    const Interval interval = intervals[slots[event.context] + event.symbol];
    local.put(interval.begin, interval.length);
  }
  encoder = local;
}

}  // namespace endlore
