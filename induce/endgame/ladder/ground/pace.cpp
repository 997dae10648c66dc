#include "induce/endgame/ladder/ground/pace.hpp"

#include <cmath>

namespace endlore {

MoveGraph::MoveGraph(const Terrain& terrain) {
  const Space& space = terrain.space();
  in_parallel(0, 2, [&](int winner_moves) {
    Side& side = sides_[winner_moves];
    const Color turn = winner_moves != 0 ? terrain.player() : ~terrain.player();
    for (Spot spot = 0; spot <= 64 * space.words(); ++spot) {
      side.firsts.push_back(static_cast<std::uint32_t>(side.targets.size()));
      if (spot == 64 * space.words() || !has(winner_moves != 0 ? terrain.won() : terrain.lost(), spot))
        continue;
      const Position position = Position::trusted(space.board_at(spot), turn);
      for (const Move move : position.legal_moves()) {
        if (!position.is_conversion(move))
          side.targets.push_back(static_cast<std::uint32_t>(space.spot_of(position.after(move).board())));
      }
    }
  });
}

Pace::Pace(const MoveGraph& graph, const Footing& footing)
    : graph_(&graph),
      known_(footing.terrain().space().empty()),
      lengths_(64 * known_.size()),
      after_defences_(lengths_) {
  catch_up(footing);
}

void Pace::add(const Rung& rung, Footing& footing) {
  footing.survey().for_each_level(*rung.cover - footing.goals(), rung.measure, [&](const Region& level) {
    footing.add(level);
    catch_up(footing);
    return true;
  });
}

double Pace::smooth_worst() const {
  double sum = 0;
  for (int length = 0; length <= worst(); ++length)
    sum += static_cast<double>(counts_[length]) * std::exp(length - worst());
  return worst() + std::log(std::max(sum, 1.0));
}

// Which moves the advice allows is not kept, but one that leaves the right length is nearly always among
// them.
std::vector<std::pair<Spot, int>> Pace::longest_games(int longer_than, std::mt19937_64& random) const {
  constexpr std::size_t games = 60;
  Region starts(known_.size());
  for_each_spot_in_order(known_, [&](Spot spot) { put(starts, spot, lengths_[spot] > longer_than); });
  const auto next_with = [&](bool winner_moves, Spot spot, const std::vector<std::uint8_t>& lengths,
                             int length) {
    std::optional<Spot> chosen;
    for (std::uint64_t seen = 0; const std::uint32_t next : graph_->after(winner_moves, spot)) {
      if (lengths[next] == length && random() % ++seen == 0) chosen = next;
    }
    return chosen;
  };
  std::vector<std::pair<Spot, int>> positions;
  for (const Spot start : sample_of(starts, games, random)) {
    for (std::optional<Spot> spot = start; spot && lengths_[*spot] > 1;) {
      const int length = positions.emplace_back(*spot, lengths_[*spot]).second;
      spot = next_with(true, *spot, after_defences_, length);
      if (spot) spot = next_with(false, *spot, lengths_, length - 1);
    }
  }
  return positions;
}

int Pace::length_after(Spot defence) {
  std::uint8_t& known = after_defences_[defence];
  if (known == 0) {
    for (const std::uint32_t reply : graph_->after(false, defence)) known = std::max(known, lengths_[reply]);
    ++known;
  }
  return known - 1;
}

void Pace::catch_up(const Footing& footing) {
  constexpr int longest_counted = 250;
  const Horizon& horizon = footing.horizon();
  for (int moves = 1; moves <= horizon.moves(); ++moves) {
    for_each_spot_in_order(horizon.attack[moves] - known_, [&](Spot spot) {
      int longest = 0;
      for (const std::uint32_t next : graph_->after(true, spot)) {
        if (has(horizon.defence[moves - 1], next)) longest = std::max(longest, length_after(next));
      }
      const std::size_t length = lengths_[spot] =
          static_cast<std::uint8_t>(std::min(longest + 1, longest_counted));
      counts_.resize(std::max(counts_.size(), length + 1));
      ++counts_[length];
    });
    known_ |= horizon.attack[moves];
  }
}

}  // namespace endlore
