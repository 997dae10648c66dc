#include "induce/rules/examples/bit_counts.hpp"

#include <array>

namespace endlore::rules {
namespace {

[[gnu::always_inline]] inline Counts counted(const std::uint64_t* by_word, std::size_t columns,
                                             std::span<const ExampleSet::Word> words) {
  constexpr std::size_t at_once = 4;
  Counts counts(columns);
  for (std::size_t at = 0; at < words.size(); at += at_once) {
    std::array<const std::uint64_t*, at_once> rows{};
    std::array<std::uint64_t, at_once> masks{};
    for (std::size_t lane = 0; lane < at_once; ++lane) {
      const ExampleSet::Word word = at + lane < words.size() ? words[at + lane] : ExampleSet::Word();
      rows[lane] = by_word + (word.number * columns);
      masks[lane] = word.bits;
    }
    for (std::size_t number = 0; number < columns; ++number) {
      counts[number] += std::popcount(rows[0][number] & masks[0]) +
                        std::popcount(rows[1][number] & masks[1]) +
                        std::popcount(rows[2][number] & masks[2]) + std::popcount(rows[3][number] & masks[3]);
    }
  }
  return counts;
}

#ifdef __x86_64__
[[gnu::target("avx512f,avx512vl,avx512vpopcntdq")]] Counts counted_with_avx512(
    const std::uint64_t* by_word, std::size_t columns, std::span<const ExampleSet::Word> words) {
  return counted(by_word, columns, words);
}
#endif

}  // namespace

Counts count_by_column(std::span<const std::uint64_t> by_word, std::size_t columns, const ExampleSet& set) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512vpopcntdq") && __builtin_cpu_supports("avx512vl"))
    return counted_with_avx512(by_word.data(), columns, set.words());
#endif
  return counted(by_word.data(), columns, set.words());
}

}  // namespace endlore::rules
