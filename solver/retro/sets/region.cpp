#include "solver/retro/sets/region.hpp"

#include <algorithm>
#include <functional>

namespace endlore {

bool is_empty(std::span<const Word> words) {
  return std::ranges::all_of(words, [](Word word) { return word == 0; });
}

bool is_within(const Region& part, const Region& whole) {
  return std::ranges::equal(part, whole, [](Word needed, Word present) { return (needed & ~present) == 0; });
}

Region& operator|=(Region& region, const Region& more) {
  std::ranges::transform(region, more, region.begin(), std::bit_or());
  return region;
}

Region& operator&=(Region& region, const Region& kept) {
  std::ranges::transform(region, kept, region.begin(), std::bit_and());
  return region;
}

Region& operator-=(Region& region, const Region& taken) {
  std::ranges::transform(region, taken, region.begin(), [](Word word, Word gone) { return word & ~gone; });
  return region;
}

Region operator|(Region one, const Region& other) { return std::move(one |= other); }
Region operator&(Region one, const Region& other) { return std::move(one &= other); }
Region operator-(Region one, const Region& other) { return std::move(one -= other); }

std::vector<Spot> sample_of(const Region& region, std::size_t size, std::mt19937_64& random) {
  std::uint64_t members = 0;
  for (const Word word : region) members += count(word);
  std::vector<std::uint64_t> places(members == 0 ? 0 : size);
  for (std::uint64_t& place : places) place = random() % members;
  std::ranges::sort(places);
  std::vector<Spot> spots;
  for (std::uint64_t word = 0, passed = 0; spots.size() < places.size(); passed += count(region[word++])) {
    while (spots.size() < places.size() && places[spots.size()] < passed + count(region[word])) {
      Word rest = region[word];
      for (std::uint64_t skipped = passed; skipped < places[spots.size()]; ++skipped) rest &= rest - 1;
      spots.push_back((word * 64) + first(rest));
    }
  }
  return spots;
}

}  // namespace endlore
