#pragma once

#include <tbb/enumerable_thread_specific.h>

#include "induce/endgame/advice/model/adviser.hpp"
#include "induce/endgame/advice/proof/numbering.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// What advice says in every position of its ending, found by minimax over the legal moves. It reads no
/// table, and shares nothing with the learner's sets and backward moves. Safe from several threads.
class Policy : public Adviser {
 public:
  /// The pool must make policies.
  Policy(EndingBook book, const Progress& progress, AdviserPool& pool);
  static AdviserPool pool(const Progress& progress);
  static std::unique_ptr<Policy> of(EndingBook book, const Progress& progress);

  std::optional<Plan> plan_for(const Position& position) override;
  bool covers(const Position& position) override { return aim_in(position).rank != no_goal; }
  /// Of the plan, without the work of finding its moves.
  std::optional<Errand> errand_in(const Position& position) const;

  /// The positions with the player to move, and with his enemy.
  const Numbering& attacks() const { return attacks_; }
  const Numbering& defences() const { return defences_; }
  /// `Judge::goal_of` the defence with this number.
  GoalNumber goal_at(std::uint32_t number) const { return ranks().goal_of(ranks_met_[number]); }
  /// The lowest rank that a move reaches.
  Rank rank_reached(const Position& position, Move move);

 private:
  struct Aim {
    Rank rank = no_goal;
    std::uint8_t length = 0;
  };

  /// For each position with the enemy to move, the lowest rank that he cannot prevent for so many moves.
  using Threats = std::vector<Rank>;

  void solve(const Regime& regime, std::vector<Threats>& threats, const std::function<void()>& tick);
  Aim aim_in(const Position& position) const;
  Rank worth_of(const Position& position, Move move, const Regime& regime, const Threats* later);
  Rank threat_in(const Position& position, const std::vector<Rank>& forced, Rank ceiling);

  Layout layout_;
  Numbering attacks_;
  Numbering defences_;
  tbb::enumerable_thread_specific<std::unique_ptr<Judge>> judges_;
  std::vector<Rank> ranks_met_;
  /// By regime, and then by the player's moves less one.
  std::vector<std::vector<Threats>> threats_;
  std::vector<Aim> aims_;
};

}  // namespace endlore
