#include "induce/endgame/advice/proof/policy.hpp"

namespace endlore {

AdviserPool Policy::pool(const Progress& progress) {
  return AdviserPool([progress](EndingBook book, AdviserPool& later) {
    return std::make_shared<Policy>(std::move(book), progress, later);
  });
}

std::unique_ptr<Policy> Policy::of(EndingBook book, const Progress& progress) {
  AdviserPool later = pool(progress);
  return std::make_unique<Policy>(std::move(book), progress, later);
}

Policy::Policy(EndingBook advice_book, const Progress& progress, AdviserPool& pool)
    : Adviser(std::move(advice_book), pool),
      layout_(book().domain().material()),
      attacks_(layout_, book().player()),
      defences_(layout_, ~book().player()),
      judges_([this] { return std::make_unique<Judge>(book()); }),
      ranks_met_(defences_.size()),
      threats_(regimes().size()),
      aims_(attacks_.size()) {
  int passes = 1;
  for (const Regime& regime : regimes()) passes += regime.lookahead;
  const std::string task = "Following the advice in every position of " + book().domain().name();
  const std::function<void()> tick = [&, done = 0]() mutable {
    progress(task, done++ / static_cast<double>(passes));
  };
  tick();
  defences_.for_each([&](std::uint32_t number, const Position& position) {
    ranks_met_[number] = judges_.local()->rank_of(position);
  });
  tick();
  for (std::size_t number = 0; number < regimes().size(); ++number)
    solve(regimes()[number], threats_[number], tick);
}

void Policy::solve(const Regime& regime, std::vector<Threats>& threats, const std::function<void()>& tick) {
  std::vector<Rank> forced(attacks_.size(), no_goal);
  for (int length = 1; length <= regime.lookahead; ++length) {
    const std::vector<GoalNumber> sought = sought_in(regime, length);
    attacks_.for_each([&](std::uint32_t number, const Position& position) {
      Rank& lowest = forced[number];
      if (lowest == 0) return;
      for (const Move move : position.legal_moves())
        lowest = std::min(lowest, worth_of(position, move, regime, length == 1 ? nullptr : &threats.back()));
      const bool is_settled = advice().is_defence && aims_[number].rank != no_goal;
      if (const Rank rank = credit_for(lowest, sought); rank < aims_[number].rank && !is_settled)
        aims_[number] = {.rank = rank, .length = static_cast<std::uint8_t>(length)};
    });
    if (length < regime.lookahead) {
      Threats& next = threats.emplace_back(ranks_met_);
      defences_.for_each([&](std::uint32_t number, const Position& position) {
        if (next[number] != 0 && next[number] != holding_broken)
          next[number] = threat_in(position, forced, next[number]);
      });
    }
    tick();
  }
}

/// The lowest rank that the move reaches or, if `later` is given, that it leaves the enemy unable to stop.
Rank Policy::worth_of(const Position& position, Move move, const Regime& regime, const Threats* later) {
  const Position after = position.after(move);
  if (const std::optional<bool> wins = outcome_of(position, move, after)) return *wins ? 0 : no_goal;
  const std::uint32_t number = defences_.of(after);
  if (regimes().size() == 1) return later == nullptr ? ranks_met_[number] : (*later)[number];
  Judge& judge = *judges_.local();
  const Step step{.before = position, .move = move, .after = after};
  const Rank reached = judge.rank_reached(step, ranks_met_[number]);
  const bool goes_on = later != nullptr && (*later)[number] < reached &&
                       (regime.terms == nullptr || judge.keeps_terms(*regime.terms, step));
  return goes_on ? (*later)[number] : reached;
}

Rank Policy::threat_in(const Position& position, const std::vector<Rank>& forced, Rank ceiling) {
  const MoveList replies = position.legal_moves();
  Rank highest = replies.empty() ? ceiling : 0;
  for (const Move reply : replies) {
    const Position after = position.after(reply);
    if (const std::optional<bool> wins = outcome_of(position, reply, after); !wins) {
      highest = std::max(highest, forced[attacks_.of(after)]);
    } else if (!*wins) {
      highest = ceiling;
    }
    if (highest >= ceiling) return ceiling;
  }
  return highest;
}

Rank Policy::rank_reached(const Position& position, Move move) {
  return worth_of(position, move, regimes().front(), nullptr);
}

Policy::Aim Policy::aim_in(const Position& position) const {
  if (handover().has_en_passant(position, true)) return {.rank = 0, .length = 1};
  return aims_[attacks_.of(position)];
}

std::optional<Errand> Policy::errand_in(const Position& position) const {
  const auto [rank, length] = aim_in(position);
  return rank == no_goal ? std::nullopt : std::optional(Errand{ranks().goal_of(rank), length});
}

std::optional<Plan> Policy::plan_for(const Position& position) {
  const auto [rank, length] = aim_in(position);
  if (rank == no_goal) return std::nullopt;
  const GoalNumber goal = ranks().goal_of(rank);
  const std::size_t regime = regime_of(goal);
  const Threats* const later = length == 1 ? nullptr : &threats_[regime][length - 2];
  Plan plan{.goal = goal, .rank = rank, .length = length};
  for (const Move move : position.legal_moves()) {
    if (worth_of(position, move, regimes()[regime], later) <= rank) plan.moves.push_back(move);
  }
  return plan;
}

}  // namespace endlore
