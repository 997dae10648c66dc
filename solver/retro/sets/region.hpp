#pragma once

#include <tbb/cache_aligned_allocator.h>

#include <random>
#include <span>
#include <vector>

#include "solver/retro/sets/layout.hpp"

namespace endlore {

/// A set of positions of a whole ending, with one side to move.
using Region = std::vector<Word, tbb::cache_aligned_allocator<Word>>;

/// The number of a position's bit in a region.
using Spot = std::uint64_t;

inline bool has(const Region& region, Spot spot) { return ((region[spot / 64] >> (spot % 64)) & 1) != 0; }

inline void put(Region& region, Spot spot, bool is_member) {
  region[spot / 64] |= Word{is_member ? 1U : 0U} << (spot % 64);
}

bool is_empty(std::span<const Word> words);
bool is_within(const Region& part, const Region& whole);

Region& operator|=(Region& region, const Region& more);
Region& operator&=(Region& region, const Region& kept);
Region& operator-=(Region& region, const Region& taken);
Region operator|(Region one, const Region& other);
Region operator&(Region one, const Region& other);
Region operator-(Region one, const Region& other);

/// Calls `visit(spot)` for the positions of a region, in order.
template <typename Visit>
void for_each_spot_in_order(const Region& region, Visit visit) {
  for (std::size_t word = 0; word < region.size(); ++word) {
    for (const Square square : Squares(region[word])) visit(Spot{(word * 64) + square});
  }
}

/// So many of its positions at random, in order, and some perhaps twice. None if it is empty.
std::vector<Spot> sample_of(const Region& region, std::size_t size, std::mt19937_64& random);

}  // namespace endlore
