#pragma once

#include "induce/endgame/ladder/ground/survey.hpp"

namespace endlore {

/// With goal 0.
Region goals_of(const Survey& survey, std::span<const Rung> rungs);

/// The lower part of a ladder, and what may stand on it.
class Footing {
 public:
  /// On goal 0 alone. The survey must outlive this.
  Footing(const Survey& survey, int lookahead) : Footing(survey, lookahead, survey.terrain().mates()) {}
  Footing(const Survey& survey, int lookahead, const Region& goals);

  const Survey& survey() const { return *survey_; }
  const Terrain& terrain() const { return survey_->terrain(); }
  int lookahead() const { return horizon_.moves(); }
  const Horizon& horizon() const { return horizon_; }
  const Region& goals() const { return horizon_.defence.front(); }
  /// The positions from which the winner can force a goal.
  const Region& reach() const { return horizon_.attack.back(); }
  /// Those after which he can, whatever the reply.
  const Region& safe() const { return horizon_.defence.back(); }

  void add(const Region& level) { terrain().widen(horizon_, level); }
  void add(const Rung& rung) { add(*rung.cover); }

  /// Those of the positions that must not be the next goal. A position that is not safe does no harm if the
  /// winner, wherever he could move to it, has a lower goal in reach.
  Region stuck_among(const Region& positions) const;

  struct Trial {
    /// The positions of the rung that the winner would aim for, and could not get on from.
    Region stuck;
    /// The replies to them.
    Region stranded;
  };

  enum Manner : std::uint8_t {
    Whole,
    UpToFirstStuck,
    /// The stuck positions do not count as goals for the higher levels of a measure.
    LeavingOutStuck,
  };

  Trial trial_of(const Rung& rung, Manner manner) const;
  bool bears(const Rung& rung) const { return is_empty(trial_of(rung, UpToFirstStuck).stuck); }

 private:
  const Survey* survey_;
  Horizon horizon_;
};

}  // namespace endlore
