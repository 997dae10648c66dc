#pragma once

#include <tbb/enumerable_thread_specific.h>

#include "induce/endgame/advice/model/adviser.hpp"
#include "induce/endgame/advice/proof/numbering.hpp"
#include "induce/endgame/book/library.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

/// What advice says in every position of its ending, found by minimax over the legal moves. It reads no
/// table, and shares nothing with the learner's sets and backward moves. Safe from several threads.
class Policy : public Adviser {
 public:
  /// `later_advice` gives the books that it hands over to.
  Policy(EndingBook book, const Progress& progress,
         const std::function<EndingBook(Material)>& later_advice = shipped_advice);

  std::optional<Plan> plan_for(const Position& position) override;
  bool covers(const Position& position) override { return aims_[attacks_.of(position)].goal != no_goal; }

  /// The positions with the winner to move, and with the defender.
  const Numbering& attacks() const { return attacks_; }
  const Numbering& defences() const { return defences_; }
  /// `Judge::goal_of` the defence with this number.
  GoalNumber goal_at(std::uint32_t number) const { return goals_[number]; }
  /// The lowest goal that a move reaches.
  GoalNumber goal_reached(const Position& position, Move move);

 private:
  struct Aim {
    GoalNumber goal = no_goal;
    std::uint8_t length = 0;
  };

  /// For each position with the defender to move, the lowest goal that he cannot prevent for so many moves.
  using Threats = std::vector<GoalNumber>;

  void solve(const Regime& regime, std::vector<Threats>& threats, const std::function<void()>& tick);
  GoalNumber worth_of(const Position& position, Move move, const Regime& regime, const Threats* later);
  GoalNumber threat_in(const Position& position, const std::vector<GoalNumber>& forced, GoalNumber ceiling);

  Layout layout_;
  Numbering attacks_;
  Numbering defences_;
  tbb::enumerable_thread_specific<std::unique_ptr<Judge>> judges_;
  std::vector<GoalNumber> goals_;
  /// By regime, and then by the winner's moves less one.
  std::vector<std::vector<Threats>> threats_;
  std::vector<Aim> aims_;
};

}  // namespace endlore
