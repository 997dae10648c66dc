#pragma once

#include "induce/endgame/concepts/teaching/description.hpp"

namespace endlore {

/// The likeliest small sets of statements that account for every "no": each position that was refused breaks
/// a statement of each set.
class Hypotheses {
 public:
  /// Each of `refusals` is what a refused position breaks, and none is empty. `chances` must outlive this.
  Hypotheses(const std::vector<double>& chances, std::vector<Statements> refusals);

  const Statements& likeliest() const { return likeliest_; }
  /// For a position that breaks these statements.
  double chance_of_yes(const Statements& broken) const;

 private:
  struct Hypothesis {
    std::vector<std::size_t> needed{};
    /// These are taken not to be needed, so that no two hypotheses overlap.
    Statements spared{};
    double weight = 1;
  };

  void account_for(const Statements& refusal);

  const std::vector<double>& chances_;
  /// Heaviest first. The weights add up to 1.
  std::vector<Hypothesis> hypotheses_{Hypothesis{}};
  Statements likeliest_;
};

}  // namespace endlore
