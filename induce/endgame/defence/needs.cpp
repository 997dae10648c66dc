#include "induce/endgame/defence/needs.hpp"

namespace endlore {
namespace {

/// Where the moves lead that keep the material.
std::vector<Spot> steps_from(const Space& space, Spot spot, Color turn) {
  const Position position = Position::trusted(space.board_at(spot), turn);
  std::vector<Spot> spots;
  for (const Move move : position.legal_moves()) {
    if (!position.is_conversion(move)) spots.push_back(space.spot_of(position.after(move).board()));
  }
  return spots;
}

template <typename Suits>
std::optional<Spot> any_of(std::vector<Spot> spots, std::mt19937_64& random, Suits suits) {
  std::erase_if(spots, std::not_fn(suits));
  return spots.empty() ? std::nullopt : std::optional(spots[random() % spots.size()]);
}

std::optional<Spot> need_of(const Needs& needs, Spot spot, std::mt19937_64& random) {
  const Terrain& terrain = needs.terrain;
  const int lookahead = needs.shelter.horizon.moves();
  for (int left = lookahead; left > 0; --left) {
    const std::vector<Spot> steps = steps_from(terrain.space(), spot, terrain.player());
    const int away = depth_in(needs.lure.horizon.attack, spot);
    const auto is_allowed = [&](Spot next) { return has(needs.allowed, next); };
    const auto leads_on = [&](Spot next) {
      return has(away <= left ? needs.lure.horizon.defence[away - 1] : terrain.lost(), next);
    };
    if (away <= left ? away == 1 : lookahead - left + 1 >= needs.moves) {
      if (const auto end =
              any_of(steps, random, [&](Spot next) { return leads_on(next) && is_allowed(next); }))
        return end;
      if (const auto end = any_of(steps, random, is_allowed)) return end;
    }
    const std::optional<Spot> next = any_of(steps, random, leads_on);
    const std::optional<Spot> reply =
        next ? any_of(steps_from(terrain.space(), *next, ~terrain.player()), random,
                      [&](Spot one) {
                        return !has(needs.shelter.horizon.attack[left - 1], one) &&
                               !has(terrain.finishes(), one);
                      })
             : std::nullopt;
    if (!reply) break;
    spot = *reply;
  }
  return std::nullopt;
}

}  // namespace

std::vector<Spot> Needs::from(const std::vector<Spot>& starts, std::mt19937_64& random) const {
  std::vector<Spot> needed;
  for (const Spot start : starts) {
    if (const std::optional<Spot> spot = need_of(*this, start, random)) needed.push_back(*spot);
  }
  return needed;
}

}  // namespace endlore
