#pragma once

#include "solver/base/atomic_file.hpp"
#include "solver/store/draft.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// One request to solve some tables, with those that they need. In a team, every process makes the same.
class Solving {
 public:
  /// The tablebase must outlive this. A step that saves is left out if its table is stored.
  Solving(Tablebase& tablebase, const std::vector<SolvingStep>& wanted);

  /// Each comes after those that it needs.
  const std::vector<SolvingStep>& steps() const { return steps_; }

  /// Refuses what would not fit. Returns the counts of the last step, if that saves nothing.
  Tallies run();

 private:
  bool is_missing(TableId id) const;
  void add_with_successors(SolvingStep step);
  void require_room(const SolvingNeeds& needs) const;
  std::string task() const;
  void make_directory() const;
  Tallies solve_one(SolvingStep step, Team* team, const std::function<void(double)>& progress);

  Tablebase& tablebase_;
  const Tablebase::Options& options_;
  std::vector<SolvingStep> steps_;
  std::vector<Material> named_;
};

}  // namespace endlore
