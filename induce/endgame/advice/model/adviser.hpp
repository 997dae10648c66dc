#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "induce/endgame/advice/model/judge.hpp"
#include "solver/base/progress.hpp"

namespace endlore {

/// What advice says to the winner.
struct Plan {
  GoalNumber goal = 0;
  /// He forces that goal or a lower one in this many moves, and no sooner.
  int length = 1;
  /// Each of them does so.
  std::vector<Move> moves{};

  bool operator==(const Plan&) const = default;
};

/// Follows a book of advice, with no table. Positions have the book's material and colours.
class Adviser {
 public:
  using Maker = std::function<std::unique_ptr<Adviser>(Material)>;

  /// `make` gives the adviser for each ending that the book hands over to.
  Adviser(EndingBook book, const Maker& make);
  Adviser(const Adviser&) = delete;
  Adviser& operator=(const Adviser&) = delete;
  virtual ~Adviser() = default;

  const EndingBook& book() const { return book_; }
  const Advice& advice() const { return *book_.advice(); }
  const std::vector<std::unique_ptr<Adviser>>& next() const { return next_; }

  /// With the winner to move. Nothing if he can force no goal.
  virtual std::optional<Plan> plan_for(const Position& position) = 0;
  virtual bool covers(const Position& position) = 0;

  struct Attempt {
    /// It may have only one of the moves. If the search was cut short, a lower goal may be in reach.
    std::optional<Plan> plan;
    bool is_finished = true;
  };

  virtual Attempt try_for(const Position& position, const SearchLimits& /*limits*/) {
    return {plan_for(position)};
  }

  /// Whether a conversion by either side, which led to this position, reaches goal 0.
  bool is_handed_over(const Position& position);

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
  int lookahead_of(GoalNumber goal) const {
    return goal == 0 ? advice().lookahead : advice().goals[goal - 1].lookahead;
  }

 private:
  Adviser* next_for(const Position& position) const;
  bool holds_against_every_reply(const Position& position);

  EndingBook book_;
  std::vector<std::unique_ptr<Adviser>> next_;
  std::vector<Regime> regimes_;
};

}  // namespace endlore
