#pragma once

#include <optional>
#include <vector>

#include "induce/endgame/advice/model/handover.hpp"
#include "induce/endgame/advice/model/judge.hpp"
#include "solver/base/progress.hpp"

namespace endlore {

/// What advice says to the player.
struct Plan {
  GoalNumber goal = 0;
  /// Within that goal.
  Rank rank = 0;
  /// He forces that rank or a lower one in this many moves, and no sooner.
  int length = 1;
  /// Each of them does so.
  std::vector<Move> moves{};

  Errand errand() const { return {goal, length}; }
  bool operator==(const Plan&) const = default;
};

/// Follows a book of advice, with no table. Positions have the book's material and colours.
class Adviser {
 public:
  Adviser(EndingBook book, AdviserPool& pool);
  Adviser(const Adviser&) = delete;
  Adviser& operator=(const Adviser&) = delete;
  virtual ~Adviser() = default;

  const EndingBook& book() const { return book_; }
  const Advice& advice() const { return *book_.advice(); }
  const Ranks& ranks() const { return ranks_; }
  const Handover& handover() const { return handover_; }

  /// With the player to move. Nothing if he can force no goal.
  virtual std::optional<Plan> plan_for(const Position& position) = 0;
  virtual bool covers(const Position& position) = 0;
  /// With his enemy to move.
  virtual bool covers_every_reply(const Position& position);

  struct Attempt {
    /// It may have only one of the moves. If the search was cut short, a lower goal may be in reach.
    std::optional<Plan> plan;
    bool is_finished = true;
  };

  virtual Attempt try_for(const Position& position, const SearchLimits& /*limits*/) {
    return {plan_for(position)};
  }

 protected:
  /// Goals that are sought in one search, because they put the same terms on the moves.
  struct Regime {
    /// Null if there are none but the book's holding goal.
    const Goal* terms = nullptr;
    /// In rising order.
    std::vector<GoalNumber> goals{};
    int lookahead = 0;
  };

  const std::vector<Regime>& regimes() const { return regimes_; }
  std::size_t regime_of(GoalNumber goal) const;
  /// The goals of a regime that may be sought so many moves ahead, in rising order.
  std::vector<GoalNumber> sought_in(const Regime& regime, int length) const;
  /// The rank that counts as forced, among those goals, if this one is. It may be `no_goal`.
  Rank credit_for(Rank rank, const std::vector<GoalNumber>& sought) const;

  /// Whether a move settles the matter outside this ending, or by stalemating a defender, and then whether
  /// that is goal 0. A double step does so if the capture en passant is the best answer; otherwise that right
  /// can be ignored.
  std::optional<bool> outcome_of(const Position& position, Move move, const Position& after) const {
    if (position.is_conversion(move)) return handover_.accepts(after);
    const bool is_his_turn = after.turn() == advice().player;
    if (after.setup().en_passant && handover_.has_en_passant(after, is_his_turn)) return is_his_turn;
    if (is_his_turn && advice().is_defence && after.is_stalemate()) return true;
    return std::nullopt;
  }

 private:
  EndingBook book_;
  Ranks ranks_;
  Handover handover_;
  std::vector<Regime> regimes_;
};

}  // namespace endlore
