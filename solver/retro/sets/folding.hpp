#pragma once

// Where two identical men number the words of a slice, the word in row a and column b equals the one in row b
// and column a. A *folded* slice keeps little more than half of them, which saves time and memory alike.

#include <array>
#include <cstdint>
#include <span>

#include "solver/retro/sets/layout.hpp"

namespace endlore {

/// A row is kept from the whole vector that holds its word on the diagonal.
constexpr std::size_t first_kept_column(std::size_t row) { return row & ~std::size_t{3}; }

constexpr bool is_kept(std::size_t word) { return word % 64 >= first_kept_column(word / 64); }

/// For each word of a whole slice, where a folded one has it or its equal.
inline constexpr std::array<std::uint16_t, 4096> folded_places = [] {
  std::array<std::uint16_t, 4096> places{};
  std::uint16_t next = 0;
  for (std::size_t word = 0; word < places.size(); ++word) {
    places[word] = is_kept(word) ? next++ : places[(64 * (word % 64)) + (word / 64)];
  }
  return places;
}();

inline constexpr std::size_t folded_words = std::size_t{folded_places.back()} + 1;

inline bool can_fold(const Layout& layout) {
  return layout.dimensions() == 2 && layout.men()[layout.fixed_men()] == layout.men()[layout.fixed_men() + 1];
}

/// Copies the kept words of a whole slice. The two may start at the same place.
inline void fold(std::span<const Word> whole, Word* folded) {
  for (std::size_t word = 0; word < whole.size(); ++word) {
    if (is_kept(word)) folded[folded_places[word]] = whole[word];
  }
}

}  // namespace endlore
