#include "induce/endgame/ladder/traffic.hpp"

namespace endlore {
namespace {

constexpr std::size_t walks = 1536;

int depth_in(const std::vector<Region>& regions, Spot spot) {
  const auto found =
      std::ranges::partition_point(regions, [&](const Region& one) { return !has(one, spot); });
  return static_cast<int>(found - regions.begin());
}

}  // namespace

std::vector<std::uint32_t> Traffic::sample(int margin, Interval heights, std::mt19937_64& random) const {
  std::vector<std::uint32_t> examples;
  for (const Spot start : starts(margin, random)) {
    if (const std::optional<Spot> end = walk(start, heights, random))
      examples.push_back(survey_.example_at(*end));
  }
  std::ranges::sort(examples);
  return examples;
}

std::vector<Spot> Traffic::starts(int margin, std::mt19937_64& random) const {
  const Region& outer = horizon_.attack[lookahead_ + margin];
  std::uint64_t size = 0;
  for (std::size_t word = 0; word < outer.size(); ++word) size += count(outer[word] & ~reach_[word]);
  std::vector<std::uint64_t> places(size == 0 ? 0 : walks);
  for (std::uint64_t& place : places) place = random() % size;
  std::ranges::sort(places);
  std::vector<Spot> spots;
  for (std::uint64_t word = 0, passed = 0; spots.size() < places.size(); ++word) {
    const Word members = outer[word] & ~reach_[word];
    while (spots.size() < places.size() && places[spots.size()] < passed + count(members)) {
      Word rest = members;
      for (std::uint64_t skipped = passed; skipped < places[spots.size()]; ++skipped) rest &= rest - 1;
      spots.push_back((word * 64) + first(rest));
    }
    passed += count(members);
  }
  return spots;
}

std::optional<Spot> Traffic::walk(Spot start, Interval heights, std::mt19937_64& random) const {
  const Space& space = terrain_.space();
  Position position = Position::trusted(space.board_at(start), terrain_.winner());
  int left = depth_in(horizon_.attack, start);
  const int lowest = std::max(heights.low, left - lookahead_);
  const int stop = lowest + static_cast<int>(random() % std::max(1, heights.high - lowest + 1));
  std::optional<Spot> last;
  while (left > stop) {
    position = choose(position, horizon_.defence[left - 1], true, random).value();
    const Spot spot = space.spot_of(position.board());
    left = depth_in(horizon_.defence, spot);
    if (left <= lookahead_ && left > 0) last = spot;
    if (left <= stop) break;
    // Any reply that the ladder does not yet answer must be met, and not only the best.
    const std::optional<Position> next =
        choose(position, horizon_.attack[std::min(left - 1, lookahead_)], false, random);
    if (!next) break;
    position = *next;
    left = depth_in(horizon_.attack, space.spot_of(position.board()));
  }
  return last;
}

/// The position after one of the moves that keep the material, and end inside or outside the region.
std::optional<Position> Traffic::choose(const Position& position, const Region& region, bool inside,
                                        std::mt19937_64& random) const {
  std::optional<Position> chosen;
  std::uint64_t seen = 0;
  for (const Move move : position.legal_moves()) {
    if (position.is_conversion(move)) continue;
    const Position next = position.after(move);
    if (has(region, terrain_.space().spot_of(next.board())) == inside && random() % ++seen == 0)
      chosen = next;
  }
  return chosen;
}

}  // namespace endlore
