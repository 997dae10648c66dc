#pragma once

#include <span>
#include <vector>

#include "solver/store/codec/range_coder.hpp"

namespace endlore {

/// A symbol to be coded, and the context that decides what it costs.
struct Event {
  std::uint16_t context = 0;
  std::uint16_t symbol = 0;
};

inline constexpr std::size_t most_contexts = 1500;

/// For each context, how many symbols it may have: at most 256 + 2.
struct Alphabets {
  std::size_t narrow_contexts = 0;
  std::size_t narrow_symbols = 0;
  /// These follow the narrow ones.
  std::size_t wide_contexts = 0;
  std::size_t wide_symbols = 0;

  std::size_t contexts() const { return narrow_contexts + wide_contexts; }
  /// Numbers the symbols of all contexts, one after another.
  std::size_t slot_of(std::size_t context) const {
    const std::size_t narrow = std::min(context, narrow_contexts);
    return (narrow * narrow_symbols) + ((context - narrow) * wide_symbols);
  }
};

/// The chances of the symbols in each context, as counted in one page and stored with it.
class Model {
  struct Part {
    /// The end itself may not fit.
    std::uint16_t last = whole_range - 1;
    std::uint16_t symbol = 0;

    std::uint32_t end() const { return last + 1U; }
  };

 public:
  Model() = default;
  explicit Model(RangeDecoder& decoder);

  /// Small enough for a loop to keep in registers.
  struct Reader {
    const Part* parts;
    const std::uint32_t* first_part;

    std::uint32_t decode(RangeDecoder& decoder, std::size_t context) const {
      const Part* part = parts + first_part[context];
      // Which of the likeliest it is cannot be foreseen, so no branch depends on that.
      if (decoder.is_before(part[2].end())) [[likely]]
        return part[decoder.consume_one_of(part[0].end(), part[1].end(), part[2].end())].symbol;
      part += 2;
      while (!decoder.is_before(part->end()) && part->end() < whole_range) ++part;
      decoder.consume(part[-1].end(), std::max(1U, part->end() - part[-1].end()));
      return part->symbol;
    }
  };

  Reader reader() const { return {parts_.data(), first_part_.data()}; }
  /// For a model that has not been used for a while.
  void prefetch() const;
  std::size_t bytes() const {
    return (parts_.size() * sizeof(Part)) + (first_part_.size() * sizeof(first_part_[0]));
  }

 private:
  /// Each context's, the likeliest first, and at least three. The first of all serves the contexts that never
  /// came up.
  std::vector<Part> parts_;
  std::vector<std::uint32_t> first_part_;
};

/// Makes the model of some events, and then codes them.
class ModelWriter {
 public:
  /// Writes the model.
  ModelWriter(std::span<const Event> events, Alphabets alphabets, RangeEncoder& encoder);

  void encode(std::span<const Event> events, RangeEncoder& encoder) const;

 private:
  struct Interval {
    std::uint32_t begin = 0;
    std::uint32_t length = 0;
  };

  std::vector<std::uint32_t> slots_;
  std::vector<Interval> intervals_;
};

}  // namespace endlore
