#pragma once

#include <filesystem>
#include <set>

#include "solver/base/error.hpp"
#include "solver/probe/prober.hpp"
#include "solver/probe/syzygy/files.hpp"

namespace endlore {

/// No table or file that may be used has the position.
class BeyondTables : public EnvironmentError {
  using EnvironmentError::EnvironmentError;
};

/// Knows the value of whatever positions it can: from a stored `dtc` table, or else from Syzygy files, or
/// else by solving. One to a thread.
class Referee {
 public:
  /// The tablebase must outlive this.
  explicit Referee(Tablebase& tablebase, const std::vector<std::string>& syzygy = {});
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;

  /// Smaller endings are still solved on demand.
  void solve_no_five_men() {
    solves_five_men_ = false;
    sources_.clear();
  }

  enum Source : std::uint8_t { Stored, Syzygy, SyzygyResults, ToSolve, Unsolved, TooManyMen, Castling };

  Source source_of(const Position& position);
  bool knows_result(const Position& position) { return source_of(position) <= ToSolve; }
  /// Nothing if it knows the result of the position, and of each move from it.
  std::optional<std::string> obstacle_to_judging(const Position& position);
  bool can_judge(const Position& position) {
    return knows_result(position) && !obstacle_to_judging(position);
  }
  bool knows_depth(const Position& position) {
    return can_judge(position) && source_of(position) != SyzygyResults;
  }

  /// Its metric is that of the position's source. Where that has only results, every depth is one ply.
  Oracle& oracle_for(const Position& position);
  /// Depths compare only within one material. Throws BeyondTables.
  Value value(const Position& position);

  /// The tables of five men that it would have to solve for these materials, smallest first.
  std::vector<TableId> missing_for(const std::set<Material>& materials) const;

 private:
  class View : public Oracle {
   public:
    View(Referee& referee, Metric metric) : referee_(referee), metric_(metric) {}
    Metric metric() const override { return metric_; }
    Value value(const Position& position) override { return referee_.value(position); }

   private:
    Referee& referee_;
    Metric metric_;
  };

  Source find_source(Material material) const;
  std::string why_not(const Position& position);

  Tablebase& tablebase_;
  Prober prober_;
  std::optional<SyzygyFiles> syzygy_;
  bool solves_five_men_ = true;
  std::map<Material, Source> sources_;
  View in_dtc_{*this, Metric::Dtc};
  View in_dtz_{*this, Metric::Dtz};
};

/// A rough figure, for two cores.
double seconds_to_solve(const std::vector<TableId>& tables);

}  // namespace endlore
