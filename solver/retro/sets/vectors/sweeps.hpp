// The loops that go once through a slice, and the table of entry points. See targets.hpp.

[[gnu::flatten]] inline void unite(std::span<const Word* const> slices, std::size_t words, Word* result) {
  constexpr std::size_t at_once = 4;
  if (words == lane_count) {
    Lanes sum{};
    for (const Word* const slice : slices) sum |= load(slice);
    return store(result, sum);
  }
  for (std::size_t word = 0; word < words; word += at_once * lane_count) {
    std::array<Lanes, at_once> sums{};
    for (const Word* const slice : slices) {
#pragma GCC unroll 4
      for (std::size_t part = 0; part < at_once; ++part)
        sums[part] |= load(slice + word + (part * lane_count));
    }
#pragma GCC unroll 4
    for (std::size_t part = 0; part < at_once; ++part) store(result + word + (part * lane_count), sums[part]);
  }
}

[[gnu::flatten]] inline void add_packed(PackedView set, Word* result) {
  for (std::size_t at = 0; at < set.size(); at += 2 + count(set[at + 1]))
    add_run(set[at + 1], &set[at + 2], result + set[at]);
}

[[gnu::flatten]] inline void add_image(const SliceShape& shape, Symmetry symmetry, const Word* source,
                                       Word* result) {
  const Folding folding = shape.folding;
  const int dimensions = shape.dimensions;
  if (dimensions == 0) return add_to(result, preimage(symmetry, load(source)));
  std::array<std::size_t, 64> image{};
  for (const Square square : Squares(all_squares)) image[square] = symmetry(square);
  for (std::size_t place = 0; place < folding.words();) {
    const std::size_t word = folding.word_at(place);
    std::size_t line = 0;
    for (int field = 1; field < dimensions; ++field) line += image[(word >> (6 * field)) & 63] << (6 * field);
    const Word* const whole_line = source + folding.place_of(line);
    for (std::size_t column = word % 64; column < 64; column += lane_count, place += lane_count) {
      Lanes lanes{};
#pragma GCC unroll 8
      for (std::size_t lane = 0; lane < lane_count; ++lane) {
        const std::size_t square = image[column + lane];
        lanes[lane] =
            folding.cuts_lines() ? source[pair_table<lane_count>.places[line + square]] : whole_line[square];
      }
      add_to(result + place, preimage(symmetry, lanes));
    }
  }
}

/// Moves from `set` to `packed` what `choice.of(place, held)` picks from each vector.
template <typename Choice>
PackedView take(std::size_t words, Word* set, Word* packed, const Choice choice) {
  const std::size_t length = std::min<std::size_t>(64, words);
  Word* end = packed;
  for (std::size_t start = 0; start < words; start += 64) {
    Word* const run = std::exchange(end, end + 2);
    Word mask = 0;
    for (std::size_t place = start; place < start + length; place += lane_count) {
      const Lanes held = load(set + place);
      const Lanes taken = choice.of(place, held);
      // With few lanes most vectors are empty, and with many the branch would be a guess.
      if (lane_count == 4 && is_empty(taken)) continue;
      store(set + place, held ^ taken);
      mask |= pack(taken, end) << (place - start);
    }
    run[0] = start;
    run[1] = mask;
    if (mask == 0) end = run;
  }
  return {packed, end};
}

struct Chosen {
  SliceShape shape;
  const Word* chosen;

  Lanes of(std::size_t place, Lanes held) const {
    const std::size_t word = shape.folding.word_at(place);
    const Bitboard outer = shape.occupied(word, 1);
    const Lanes inner = inner_squares(shape, word);
    const bool are_apart = count(outer ^ shape.fixed) >= shape.dimensions - 1;
    const Lanes free = (inner & outer) == 0 ? ~(inner | outer) : Lanes{};
    return held & load(chosen + place) & free & (are_apart ? all_squares : 0);
  }
};

struct NotSpared {
  const Word* spared;

  Lanes of(std::size_t place, Lanes held) const { return held & ~load(spared + place); }
};

[[gnu::flatten]] inline PackedView take_chosen(const SliceShape& shape, const Word* chosen, Word* set,
                                               Word* packed) {
  return take(shape.folding.words(), set, packed, Chosen{shape, chosen});
}

[[gnu::flatten]] inline PackedView take_others(std::size_t words, const Word* spared, Word* set,
                                               Word* packed) {
  return take(words, set, packed, NotSpared{spared});
}

[[gnu::flatten]] inline void paint(const Folding& folding, PackedView set, Value value, Value* values) {
  for (std::size_t at = 0; at < set.size();) {
    const std::size_t start = set[at++];
    for (const Square column : Squares(set[at++]))
      paint_word(set[at++], value, values + (64 * folding.word_at(start + column)));
  }
}

// NOLINTNEXTLINE(misc-definitions-in-headers): it is included once in each namespace.
Kernel kernel() {
  return {lane_count, unite, add_packed, add_image, add_predecessors, take_chosen, take_others, paint};
}
