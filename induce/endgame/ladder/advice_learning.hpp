#pragma once

#include <optional>

#include "induce/endgame/advice/proof/proof.hpp"

namespace endlore {

/// The defaults are those of a win; `learn_defence` has its own.
struct AdviceOptions {
  Color player = White;
  /// By default from 3 to 7 moves, as the ending is easy or hard.
  std::optional<int> lookahead = std::nullopt;
  /// By default 150, or 300 with five men.
  std::optional<int> most_goals = std::nullopt;
  std::optional<int> most_conditions = std::nullopt;
  /// In per cent of the wins. By default all, or 99 where there are pawns and five men or a defending man.
  std::optional<double> cover = std::nullopt;
  /// Files of advice to hand over to, in place of what would ship or be learned.
  std::vector<std::pair<std::string, EndingBook>> sequels{};
  /// Multiplies the number of ladders that are tried.
  std::optional<int> effort = std::nullopt;
  /// For a defence: the ideas to start from.
  std::optional<std::string> structure = std::nullopt;
  /// For a defence: tests that pick the draws to be covered.
  std::string where{};
  Definitions definitions{};
};

struct ProvedAdvice {
  EndingBook book;
  Proof proof;
};

/// Solves the ending if need be, builds a ladder of goals, and has it proved. It first does the same for each
/// ending that the winner's captures and new queens lead to, unless advice for it ships or is given. The same
/// request always gives the same book. Throws InputError if the winner has no wins.
ProvedAdvice learn_advice(Tablebase& tablebase, Material material, const AdviceOptions& options);

// What the learner of defences has in common with that.

std::string command_for(const Advice& advice, const AdviceOptions& options);
/// Throws InputError.
void require_fitting_sequels(const Advice& advice, const AdviceOptions& options);
/// With its record. The book that was asked for has its sequels proved again, so the others need not.
ProvedAdvice checked(Policy& policy, Tablebase& tablebase, bool is_sequel);

}  // namespace endlore
