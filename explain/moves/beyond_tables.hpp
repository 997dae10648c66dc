// Pawn endings that no table reaches, explained by reasoning about plans.
#pragma once

#include "explain/moves/explanation.hpp"
#include "induce/plans/reasoning.hpp"
#include "solver/probe/referee.hpp"

namespace endlore {

std::string to_text(const Reasoning& reasoning);

/// Nothing if it is unknown.
inline std::optional<Result> result_of(const Reasoning& reasoning) {
  return reasoning.result == Reasoning::Unknown ? std::nullopt
                                                : std::optional(static_cast<Result>(reasoning.result));
}

/// Takes over from the referee. It must not outlive him.
class PlanReader {
 public:
  PlanReader(Referee& referee, Planner planner) : referee_(referee), planner_(std::move(planner)) {}

  /// A pawn ending with too many men for the tables and the files, in which the moves alone do not decide.
  bool is_for(const Position& position);

  /// It keeps the last answer, which a game soon asks for again.
  const Reasoning& reasoning_for(const Position& position);

  struct Sequel {
    /// For the side that made the move.
    std::optional<Result> result;
    /// How the other side then wins or holds, if plans tell it.
    std::vector<std::string> paragraphs{};
  };

  Sequel after(const Position& position, Move move);

  /// It has an `outcome`, and no `value`. Throws InputError if plans do not decide the position, or the move.
  Explanation explain(const Position& position, std::optional<Move> move);

 private:
  Referee& referee_;
  Planner planner_;
  std::optional<std::pair<Position, Reasoning>> last_;
};

/// As in "lets the win slip to a draw".
std::string harm_between(Result before, Result after);

}  // namespace endlore
