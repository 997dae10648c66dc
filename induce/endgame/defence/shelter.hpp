#pragma once

#include "induce/endgame/ladder/ground/survey.hpp"

namespace endlore {

/// A goal of the structure, which the learner narrows until it holds.
struct Sketch : Rung {
  /// A position that must stay in it.
  std::optional<Spot> example{};
};

/// A goal of a defence, as the learner has it.
struct SetUp {
  /// The number of the sketch that it narrows, if any.
  std::optional<std::size_t> sketch{};
  /// The vetoes beyond those of the sketch.
  std::vector<rules::Veto> added{};
  Rung rung{};
};

/// Some goals, and how far they are from an invariant.
struct Shelter {
  /// They must take in goal 0.
  Shelter(const Terrain& terrain, const Region& all, int lookahead)
      : horizon(terrain.horizon_of(all, lookahead)),
        answered(terrain.answered_by(reach())),
        stuck(all - answered) {}
  Shelter(const Terrain& terrain, std::vector<SetUp> all, int lookahead)
      : Shelter(terrain, union_of(terrain, all), lookahead) {
    set_ups = std::move(all);
  }

  Shelter with(const Terrain& terrain, const SetUp& set_up) const {
    Shelter wider = *this;
    wider.set_ups.push_back(set_up);
    terrain.widen(wider.horizon, *set_up.rung.cover);
    wider.answered = terrain.answered_by(wider.reach());
    wider.stuck = wider.goals() - wider.answered;
    return wider;
  }

  /// The greatest part of some goals that is an invariant, if so many steps find it.
  static Shelter core_of(const Terrain& terrain, const Region& goals, int lookahead) {
    constexpr int most_steps = 60;
    Shelter core(terrain, goals, lookahead);
    for (int step = 0; step < most_steps && !is_empty(core.stuck); ++step)
      core = {terrain, core.goals() - core.stuck, lookahead};
    return core;
  }

  const Region& goals() const { return horizon.defence.front(); }
  /// The positions from which the defender can force one.
  const Region& reach() const { return horizon.attack.back(); }

  /// Whether no set-up narrows the sketch, or none has its example.
  bool lacks(std::span<const Sketch> sketches, std::size_t number) const {
    const std::optional<Spot> example = sketches[number].example;
    return std::ranges::none_of(set_ups, [&](const SetUp& one) {
      return one.sketch == number && (!example || has(*one.rung.cover, *example));
    });
  }

  std::vector<SetUp> set_ups;
  Horizon horizon;
  /// The positions in which every attack can be met by a return to a goal.
  Region answered;
  /// The goals in which some attack cannot.
  Region stuck;

 private:
  static Region union_of(const Terrain& terrain, const std::vector<SetUp>& set_ups) {
    Region all = terrain.mates();
    for (const SetUp& one : set_ups) all |= *one.rung.cover;
    return all;
  }
};

}  // namespace endlore
