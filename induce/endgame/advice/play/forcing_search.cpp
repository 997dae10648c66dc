#include "induce/endgame/advice/play/forcing_search.hpp"

#include <bit>
#include <ranges>

#include "attributes/geometry.hpp"
#include "solver/base/interruption.hpp"

namespace endlore {
namespace {

/// A guess at how long the side that has just moved holds out: by checks, with a central king, and with its
/// men close by.
int solidity_of(const Position& position) {
  const Board& board = position.board();
  const Color side = ~position.turn();
  const Square king = board.king(side);
  int solidity = corner_steps(king) + (position.in_check() ? 8 : 0);
  for (const Square man : Squares(board.men(side) & ~bit(king))) {
    const bool hangs = distance(man, king) > 1 && board.attackers(~side, man) != 0;
    solidity -= (3 * distance(man, king)) + (hangs ? 1000 : 0);
  }
  return solidity;
}

}  // namespace

AdviserPool ForcingSearch::pool(std::size_t most_bytes) {
  return AdviserPool([=](EndingBook book, AdviserPool& later) {
    return std::make_shared<ForcingSearch>(std::move(book), later, most_bytes);
  });
}

std::unique_ptr<ForcingSearch> ForcingSearch::of(EndingBook book, std::size_t most_bytes) {
  AdviserPool later = pool(most_bytes);
  return std::make_unique<ForcingSearch>(std::move(book), later, most_bytes);
}

ForcingSearch::ForcingSearch(EndingBook advice_book, AdviserPool& pool, std::size_t most_bytes)
    : Adviser(std::move(advice_book), pool),
      layout_(book().domain().material()),
      judge_(book()),
      memos_(std::min(std::bit_floor(most_bytes / sizeof(Memo)),
                      std::bit_ceil(2 * layout_.slices() * layout_.slice_size()))) {}

ForcingSearch::Key ForcingSearch::key_for(const Position& position) const {
  return static_cast<Key>(1 + layout_.index_of(position.board()) +
                          (position.turn() * layout_.slices() * layout_.slice_size()));
}

// Up to four men and with the usual memory, every position has a memo of its own.
ForcingSearch::Memo* ForcingSearch::place_of(Key key) {
  return memos_.data() +
         ((key + ((key >> std::countr_zero(memos_.size())) * std::size_t{0x9E3779B1})) & (memos_.size() - 1));
}

ForcingSearch::Memo& ForcingSearch::memo_of(Key key) {
  Memo& memo = *place_of(key);
  if (memo.key != key) memo = {.key = key, .possible = {}, .impossible = {}};
  return memo;
}

ForcingSearch::Branch ForcingSearch::branch_for(const Position& position, Move move) const {
  if (position.is_conversion(move)) return {.move = move};
  const Position after = position.after(move);
  return {.move = move, .key = outcome_of(position, move, after) ? 0 : key_for(after)};
}

// Waiting for memory is much of the work, so all the memos are sent for before the first is read.
ForcingSearch::Branches ForcingSearch::branches_of(const Position& position) {
  const MoveList moves = position.legal_moves();
  Branches branches;
  branches.reserve(moves.size());
  for (const Move move : moves)
    __builtin_prefetch(place_of(branches.emplace_back(branch_for(position, move)).key));
  return branches;
}

Rank ForcingSearch::rank_of(const Position& position, Memo& memo) {
  if (memo.rank == 0) memo.rank = judge_.rank_of(Position::trusted(position.board(), position.turn())) + 1;
  return static_cast<Rank>(memo.rank - 1);
}

Rank ForcingSearch::rank_reached(const Position& position, Move move) {
  const Position after = position.after(move);
  if (const std::optional<bool> wins = outcome_of(position, move, after)) return *wins ? 0 : no_goal;
  return judge_.rank_reached({.before = position, .move = move, .after = after},
                             rank_of(after, memo_of(key_for(after))));
}

std::optional<Rank> ForcingSearch::recall(const Memo& memo, Task task) {
  const auto implies = [](Task harder, Task easier) {
    return harder.length > 0 && harder.regime == easier.regime && harder.rank <= easier.rank &&
           harder.length <= easier.length;
  };
  if (implies(memo.possible, task)) return memo.possible.rank;
  if (implies(task, memo.impossible)) return no_goal;
  return std::nullopt;
}

Rank ForcingSearch::remember(Key key, Task task, Rank forced) {
  Memo& memo = memo_of(key);
  if (forced != no_goal) task.rank = forced;
  (forced != no_goal ? memo.possible : memo.impossible) = task;
  return forced;
}

std::pair<Rank, Move> ForcingSearch::forcing_move(const Position& position, Task task) {
  if (++nodes_ % nodes_between_interrupts == 0) {
    stop_if_interrupted();
    if (interrupt_ != nullptr && (*interrupt_)()) throw Interrupted();
  }
  Branches branches = branches_of(position);
  // What forces a higher rank, or the same in more moves, is the likeliest to serve.
  for (Branch& branch : task.length > 1 ? std::span(branches) : std::span<Branch>()) {
    const Task possible = memo_of(branch.key).possible;
    branch.promise = branch.key == 0 ? 0 : possible.length == 0 ? -no_goal : -possible.rank - possible.length;
  }
  if (task.length > 1) std::ranges::stable_sort(branches, std::greater(), &Branch::promise);
  for (const Branch& branch : branches) {
    if (const Rank forced = forced_by(position, branch, task); forced != no_goal)
      return {forced, branch.move};
  }
  return {no_goal, {}};
}

Rank ForcingSearch::forced_from(const Position& position, Key key, Task task) {
  if (const std::optional<Rank> known = recall(memo_of(key), task)) return *known;
  return remember(key, task, forcing_move(position, task).first);
}

Rank ForcingSearch::forced_by(const Position& position, const Branch& branch, Task task) {
  const Position after = position.after(branch.move);
  if (branch.key == 0) return outcome_of(position, branch.move, after) == true ? 0 : no_goal;
  const Step step{.before = position, .move = branch.move, .after = after};
  Memo& memo = memo_of(branch.key);
  const Rank reached = judge_.rank_reached(step, rank_of(after, memo));
  if (reached <= task.rank) return reached;
  if (--task.length == 0 || reached == holding_broken) return no_goal;
  if (const Goal* const terms = regimes()[task.regime].terms;
      terms != nullptr && !judge_.keeps_terms(*terms, step))
    return no_goal;
  if (const std::optional<Rank> known = recall(memo, task)) return *known;
  return remember(branch.key, task,
                  forced_after_any_reply(Position::trusted(after.board(), after.turn()), task));
}

// The tree stays small if the defender escapes into positions that were seen before, or else into solid ones.
Rank ForcingSearch::forced_after_any_reply(const Position& position, Task task) {
  Branches replies = branches_of(position);
  for (const Branch& reply : replies) {
    if (reply.key == 0 ? outcome_of(position, reply.move, position.after(reply.move)) == false
                       : recall(memo_of(reply.key), task) == no_goal)
      return no_goal;
  }
  for (Branch& reply : replies)
    reply.promise = (2 * memo_of(reply.key).impossible.length) + solidity_of(position.after(reply.move));
  std::ranges::stable_sort(replies, std::greater(), &Branch::promise);
  Rank highest = replies.empty() ? no_goal : 0;
  for (const Branch& reply : replies) {
    if (reply.key != 0 && highest != no_goal)
      highest = std::max(highest, forced_from(position.after(reply.move), reply.key, task));
  }
  return highest;
}

void ForcingSearch::be_interrupted_by(const Interrupt* interrupt) {
  interrupt_ = interrupt;
  for (const std::shared_ptr<Adviser>& next : handover().advisers()) {
    if (auto* const search = dynamic_cast<ForcingSearch*>(next.get())) search->be_interrupted_by(interrupt);
  }
}

ForcingSearch::Attempt ForcingSearch::try_by(const Position& position, std::optional<Move> first,
                                             const SearchLimits& limits) {
  const auto move_for = [&](Task task) {
    return first ? std::pair(forced_by(position, branch_for(position, *first), task), *first)
                 : forcing_move(position, task);
  };
  Attempt attempt;
  // Each success asks for a rank below the one that it found.
  const auto improve = [&](std::uint8_t regime, std::uint8_t length) {
    const std::vector<GoalNumber> sought = sought_in(regimes()[regime], length);
    for (const GoalNumber goal : sought | std::views::reverse) {
      for (;;) {
        const int wanted =
            std::min<int>(ranks().worst_of(goal), attempt.plan ? attempt.plan->rank - 1 : no_goal);
        if (wanted < ranks().best_of(goal)) break;
        const auto [forced, move] =
            move_for({.rank = static_cast<Rank>(wanted), .regime = regime, .length = length});
        if (forced == no_goal) return;
        const Rank rank = credit_for(forced, sought);
        attempt.plan = {.goal = ranks().goal_of(rank), .rank = rank, .length = length, .moves = {move}};
      }
    }
  };
  be_interrupted_by(&limits.interrupt);
  try {
    for (std::uint8_t length = 1; length <= std::min(longest_lookahead, (limits.most_plies + 1) / 2);
         ++length) {
      for (std::size_t regime = 0; regime < regimes().size(); ++regime)
        improve(static_cast<std::uint8_t>(regime), length);
      if (attempt.plan && advice().is_defence) break;
    }
  } catch (const Interrupted&) {
    attempt.is_finished = false;
  }
  const bool is_shallow = std::ranges::any_of(
      regimes(), [&](const Regime& regime) { return (2 * regime.lookahead) - 1 > limits.most_plies; });
  if (is_shallow && (!attempt.plan || (attempt.plan->goal > 0 && !advice().is_defence)))
    attempt.is_finished = false;
  be_interrupted_by(nullptr);
  return attempt;
}

std::optional<Plan> ForcingSearch::plan_for(const Position& position) {
  std::optional<Plan> plan = try_for(position, {}).plan;
  stop_if_interrupted();
  if (!plan) return plan;
  const Task task = task_for(*plan);
  plan->moves.clear();
  for (const Branch& branch : branches_of(position)) {
    if (forced_by(position, branch, task) != no_goal) plan->moves.push_back(branch.move);
  }
  return plan;
}

ForcingSearch::Task ForcingSearch::task_for(const Plan& plan) const {
  return {.rank = plan.rank,
          .regime = static_cast<std::uint8_t>(regime_of(plan.goal)),
          .length = static_cast<std::uint8_t>(plan.length)};
}

std::vector<Move> ForcingSearch::line_for(Position position, const Plan& plan,
                                          const std::function<Move(const Position&)>& defence) {
  std::vector<Move> line{plan.moves.front()};
  for (Task task = task_for(plan); rank_reached(position, line.back()) > plan.rank;) {
    position = position.after(line.back());
    line.push_back(defence(position));
    if (position.is_conversion(line.back()) || !position.after(line.back()).has_legal_move()) break;
    position = position.after(line.back());
    std::pair<Rank, Move> next{no_goal, {}};
    for (task.length = 1; next.first == no_goal; ++task.length) next = forcing_move(position, task);
    line.push_back(next.second);
  }
  return line;
}

bool ForcingSearch::covers(const Position& position) {
  if (handover().has_en_passant(position, true)) return true;
  for (std::uint8_t length = 1; length <= longest_lookahead; ++length) {
    for (std::size_t regime = 0; regime < regimes().size(); ++regime) {
      const std::vector<GoalNumber> sought = sought_in(regimes()[regime], length);
      if (sought.empty()) continue;
      const Task task{.rank = ranks().worst_of(sought.back()),
                      .regime = static_cast<std::uint8_t>(regime),
                      .length = length};
      if (forced_from(position, key_for(position), task) != no_goal) return true;
    }
  }
  return false;
}

}  // namespace endlore
