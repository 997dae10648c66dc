#include "induce/endgame/ladder/ground/footing.hpp"

namespace endlore {

Region goals_of(const Survey& survey, std::span<const Rung> rungs) {
  Region goals = survey.terrain().mates();
  for (const Rung& rung : rungs) goals |= *rung.cover;
  return goals;
}

Footing::Footing(const Survey& survey, int lookahead, const Region& goals)
    : survey_(&survey), horizon_(terrain().horizon_of(goals, lookahead)) {}

Region Footing::stuck_among(const Region& positions) const {
  Region stuck = positions - safe();
  const Color winner = terrain().player();
  if (!is_empty(stuck))
    stuck &= terrain().space().successors(winner, terrain().space().legal(winner) - reach());
  return stuck;
}

Footing::Trial Footing::trial_of(const Rung& rung, Manner manner) const {
  Trial trial{.stuck = terrain().space().empty(), .stranded = terrain().space().empty()};
  std::optional<Footing> higher;
  Region lower = goals();
  const Region candidates = *rung.cover - goals();
  const Region* const suspects = manner == LeavingOutStuck ? nullptr : rung.suspects.get();
  const Region doubtful = suspects == nullptr ? candidates - safe() : (candidates - safe()) & *suspects;
  if (is_empty(doubtful)) return trial;
  const auto visit = [&](const Region& level) {
    // What was safe lower down is safe still, so a look-ahead can often be spared.
    Region stuck = (level & doubtful) - (higher ? *higher : *this).safe();
    if (!is_empty(stuck) && lower != goals()) (higher ? *higher : higher.emplace(*this)).add(lower);
    const Footing& footing = higher ? *higher : *this;
    stuck = footing.stuck_among(stuck);
    lower |= manner == LeavingOutStuck ? level - stuck : level;
    if (is_empty(stuck)) return true;
    trial.stuck |= stuck;
    if (manner == Whole)
      trial.stranded |= terrain().space().successors(~terrain().player(), stuck) - footing.reach();
    return manner != UpToFirstStuck;
  };
  survey().for_each_level(candidates, rung.measure, visit, &doubtful);
  return trial;
}

}  // namespace endlore
