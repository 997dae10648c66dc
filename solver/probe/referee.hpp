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

/// Knows the value of whatever positions it can: from a stored table, or else from Syzygy files, or else by
/// solving. `ruling_on` applies the laws of chess to them. One to a thread.
class Referee {
 public:
  /// The tablebase must outlive this. Values come from its tables in `metric`.
  explicit Referee(Tablebase& tablebase, const std::vector<std::string>& syzygy = {},
                   Metric metric = Metric::Dtc);
  Referee(const Referee&) = delete;
  Referee& operator=(const Referee&) = delete;

  /// Smaller endings are still solved on demand.
  void solve_no_five_men() {
    solves_five_men_ = false;
    sources_.clear();
    has_table_.clear();
  }

  /// Without this, only those of up to four men are.
  void solve_all_what_ifs() { solves_all_what_ifs_ = true; }

  /// Six men are too many until their table has been solved.
  enum Source : std::uint8_t { Stored, Syzygy, SyzygyResults, ToSolve, Unsolved, TooManyMen, Castling };

  Source source_of(const Position& position);
  /// Whether a table or a file is for just such positions.
  bool has(const Position& position) { return source_of(position) < TooManyMen; }
  bool is_in_files(const Position& position) {
    return source_of(position) == Syzygy || source_of(position) == SyzygyResults;
  }
  /// With a right to castle, that takes a short search.
  bool knows_result(const Position& position) {
    return source_of(position) <= ToSolve || (source_of(position) == Castling && can_value(position));
  }
  /// Whether `value` has an answer. Beyond the tables, it has for the end of the game and a mate in one.
  bool can_value(const Position& position);
  /// Nothing if it knows the result of the position, and of each move from it.
  std::optional<std::string> obstacle_to_judging(const Position& position);
  bool can_judge(const Position& position) {
    return knows_result(position) && !obstacle_to_judging(position);
  }
  bool knows_depth(const Position& position) {
    return can_judge(position) && source_of(position) != SyzygyResults;
  }
  /// For a position whose value it does not know.
  std::string why_not(const Position& position);
  /// Throws InputError if it has too many men for any table, or for those that are stored.
  void require_few_enough_men(const Position& position);
  /// As `endings_behind`, for the tables and the files.
  std::vector<Material> endings_for(const Position& position);

  /// Its metric is that of the position's source. Where that has only results, every depth is one ply.
  Oracle& oracle_for(const Position& position);
  /// In the metric that is wanted, if tables of it may be used here; otherwise `oracle_for`.
  Oracle& pacer_for(const Position& position, Metric wanted);
  /// One that counts as the fifty-move rule does, or null.
  Oracle* clock_for(const Position& position);
  /// One in `dtc` under a changed rule, or null if its table is neither stored nor to be solved.
  Oracle* what_if(const Position& position, WhatIf rule);

  /// Depths compare only within one material. Throws BeyondTables.
  Value value(const Position& position) { return oracle_for(position).value(position); }

  Result result(const Position& position) { return oracle_for(position).result(position); }

  /// The tables of five men that it would have to solve for these materials, smallest first.
  std::vector<SolvingStep> missing_for(const std::set<Material>& materials) const;

 private:
  class View : public Oracle {
   public:
    /// With `takes_any_source`, a smaller ending may come from elsewhere, and so in another metric.
    View(Referee& referee, Metric metric, bool takes_any_source)
        : referee_(referee), metric_(metric), takes_any_source_(takes_any_source) {}
    Metric metric() const override { return metric_; }
    bool allows_castling() const override { return true; }
    Value value(const Position& position) override;
    Result result(const Position& position) override;
    std::optional<Value> find(const Position& position);

   private:
    std::optional<Value> look_up(const Position& position);

    Referee& referee_;
    Metric metric_;
    bool takes_any_source_;
  };

  Source source_of(Material material);
  Source find_source(Material material);
  bool may_solve(Material material) const;
  bool has_table(TableId id);
  Value from_files(const Position& position);

  Tablebase& tablebase_;
  std::array<Prober, metrics.size()> probers_;
  std::optional<SyzygyFiles> syzygy_;
  std::map<WhatIf, Prober> what_ifs_;
  bool solves_five_men_ = true;
  bool solves_all_what_ifs_ = false;
  std::map<Material, Source> sources_;
  std::map<TableId, bool> has_table_;
  View from_tables_;
  View from_files_{*this, Metric::Dtz, true};
  std::array<View, metrics.size()> by_metric_{
      View(*this, Metric::Dtc, false), View(*this, Metric::Dtm, false), View(*this, Metric::Dtz, false)};
};

}  // namespace endlore
