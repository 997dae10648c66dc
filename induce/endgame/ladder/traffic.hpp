#pragma once

#include <random>

#include "induce/endgame/ladder/survey.hpp"

namespace endlore {

/// Finds where the next goal is needed: the positions that play from just beyond the ladder's reach comes
/// through. Most positions that could be goals are of no use, since no defender would walk into them.
class Traffic {
 public:
  /// The horizon reaches twice as far as the look-ahead, and `reach` is what is already covered. All must
  /// outlive this.
  Traffic(const Terrain& terrain, const Survey& survey, const Horizon& horizon, const Region& reach)
      : terrain_(terrain),
        survey_(survey),
        horizon_(horizon),
        reach_(reach),
        lookahead_(static_cast<int>(horizon.attack.size() / 2)) {}

  /// Follows play from positions at most `margin` moves out of reach, each to an example that lies within
  /// `heights` moves above the goals, and within the look-ahead of the start.
  std::vector<std::uint32_t> sample(int margin, Interval heights, std::mt19937_64& random) const;

 private:
  std::vector<Spot> starts(int margin, std::mt19937_64& random) const;
  std::optional<Spot> walk(Spot start, Interval heights, std::mt19937_64& random) const;
  std::optional<Position> choose(const Position& position, const Region& region, bool inside,
                                 std::mt19937_64& random) const;

  const Terrain& terrain_;
  const Survey& survey_;
  const Horizon& horizon_;
  const Region& reach_;
  int lookahead_;
};

}  // namespace endlore
