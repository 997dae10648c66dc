#include "induce/endgame/advice/play/forcing_search.hpp"

#include <bit>
#include <ranges>

#include "attributes/geometry.hpp"
#include "induce/endgame/book/library.hpp"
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

ForcingSearch::ForcingSearch(EndingBook advice_book, std::size_t most_bytes)
    : Adviser(
          std::move(advice_book),
          [=](Material later) { return std::make_unique<ForcingSearch>(shipped_advice(later), most_bytes); }),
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

// Waiting for memory is much of the work, so all the memos are sent for before the first is read.
ForcingSearch::Branches ForcingSearch::branches_of(const Position& position) {
  const MoveList moves = position.legal_moves();
  Branches branches;
  branches.reserve(moves.size());
  for (const Move move : moves) {
    const Key key = position.is_conversion(move) ? 0 : key_for(position.after(move));
    __builtin_prefetch(place_of(key));
    branches.push_back({.move = move, .key = key});
  }
  return branches;
}

GoalNumber ForcingSearch::goal_of(const Position& position, Memo& memo) {
  if (memo.goal == 0) memo.goal = judge_.goal_of(position) + 1;
  return static_cast<GoalNumber>(memo.goal - 1);
}

GoalNumber ForcingSearch::goal_reached(const Position& position, Move move) {
  const Position after = position.after(move);
  if (position.is_conversion(move)) return is_handed_over(after) ? 0 : no_goal;
  return judge_.goal_reached({.before = position, .move = move, .after = after},
                             goal_of(after, memo_of(key_for(after))));
}

std::optional<bool> ForcingSearch::recall(const Memo& memo, Task task) {
  const auto implies = [](Task harder, Task easier) {
    return harder.length > 0 && harder.regime == easier.regime && harder.goal <= easier.goal &&
           harder.length <= easier.length;
  };
  if (implies(memo.possible, task)) return true;
  if (implies(task, memo.impossible)) return false;
  return std::nullopt;
}

bool ForcingSearch::remember(Key key, Task task, bool is_possible) {
  Memo& memo = memo_of(key);
  (is_possible ? memo.possible : memo.impossible) = task;
  return is_possible;
}

std::optional<Move> ForcingSearch::forcing_move(const Position& position, Task task) {
  if (++nodes_ % nodes_between_interrupts == 0) {
    stop_if_interrupted();
    if (interrupt_ != nullptr && (*interrupt_)()) throw Interrupted();
  }
  Branches branches = branches_of(position);
  // What forces a higher goal, or the same in more moves, is the likeliest to serve.
  for (Branch& branch : task.length > 1 ? std::span(branches) : std::span<Branch>()) {
    const Task possible = memo_of(branch.key).possible;
    branch.promise = branch.key == 0 ? 0 : possible.length == 0 ? -no_goal : -possible.goal - possible.length;
  }
  if (task.length > 1) std::ranges::stable_sort(branches, std::greater(), &Branch::promise);
  for (const Branch& branch : branches) {
    if (move_forces(position, branch, task)) return branch.move;
  }
  return std::nullopt;
}

bool ForcingSearch::can_force(const Position& position, Key key, Task task) {
  if (const std::optional<bool> known = recall(memo_of(key), task)) return *known;
  return remember(key, task, forcing_move(position, task).has_value());
}

bool ForcingSearch::move_forces(const Position& position, const Branch& branch, Task task) {
  const Position after = position.after(branch.move);
  if (branch.key == 0) return is_handed_over(after);
  const Step step{.before = position, .move = branch.move, .after = after};
  Memo& memo = memo_of(branch.key);
  const GoalNumber reached = judge_.goal_reached(step, goal_of(after, memo));
  if (reached <= task.goal) return true;
  if (--task.length == 0 || reached == holding_broken) return false;
  if (const Goal* const terms = regimes()[task.regime].terms;
      terms != nullptr && !judge_.keeps_terms(*terms, step))
    return false;
  if (const std::optional<bool> known = recall(memo, task)) return *known;
  return remember(branch.key, task, cannot_escape(after, task));
}

// The tree stays small if the defender escapes into positions that were seen before, or else into solid ones.
bool ForcingSearch::cannot_escape(const Position& position, Task task) {
  Branches replies = branches_of(position);
  for (const Branch& reply : replies) {
    if (reply.key == 0 ? !is_handed_over(position.after(reply.move))
                       : recall(memo_of(reply.key), task) == false)
      return false;
  }
  for (Branch& reply : replies)
    reply.promise = (2 * memo_of(reply.key).impossible.length) + solidity_of(position.after(reply.move));
  std::ranges::stable_sort(replies, std::greater(), &Branch::promise);
  return !replies.empty() && std::ranges::all_of(replies, [&](const Branch& reply) {
    return reply.key == 0 || can_force(position.after(reply.move), reply.key, task);
  });
}

ForcingSearch::Attempt ForcingSearch::try_by(const Position& position, std::optional<Move> first,
                                             const SearchLimits& limits) {
  const auto move_for = [&](Task task) {
    if (!first) return forcing_move(position, task);
    const Branch branch{.move = *first,
                        .key = position.is_conversion(*first) ? 0 : key_for(position.after(*first))};
    return move_forces(position, branch, task) ? first : std::nullopt;
  };
  Attempt attempt;
  interrupt_ = &limits.interrupt;
  try {
    for (std::uint8_t length = 1; length <= std::min(longest_lookahead, (limits.most_plies + 1) / 2);
         ++length) {
      for (std::size_t regime = 0; regime < regimes().size(); ++regime) {
        for (const GoalNumber goal : regimes()[regime].goals | std::views::reverse) {
          if ((attempt.plan && goal >= attempt.plan->goal) || lookahead_of(goal) < length) continue;
          const Task task{.goal = goal, .regime = static_cast<std::uint8_t>(regime), .length = length};
          const std::optional<Move> move = move_for(task);
          if (!move) break;
          attempt.plan = {.goal = goal, .length = length, .moves = {*move}};
        }
      }
    }
  } catch (const Interrupted&) {
    attempt.is_finished = false;
  }
  const bool is_shallow = std::ranges::any_of(
      regimes(), [&](const Regime& regime) { return (2 * regime.lookahead) - 1 > limits.most_plies; });
  if (is_shallow && (!attempt.plan || attempt.plan->goal > 0)) attempt.is_finished = false;
  interrupt_ = nullptr;
  return attempt;
}

std::optional<Plan> ForcingSearch::plan_for(const Position& position) {
  std::optional<Plan> plan = try_for(position, {}).plan;
  stop_if_interrupted();
  if (!plan) return plan;
  const Task task = task_for(*plan);
  plan->moves.clear();
  for (const Branch& branch : branches_of(position)) {
    if (move_forces(position, branch, task)) plan->moves.push_back(branch.move);
  }
  return plan;
}

ForcingSearch::Task ForcingSearch::task_for(const Plan& plan) const {
  return {.goal = plan.goal,
          .regime = static_cast<std::uint8_t>(regime_of(plan.goal)),
          .length = static_cast<std::uint8_t>(plan.length)};
}

std::vector<Move> ForcingSearch::line_for(Position position, const Plan& plan,
                                          const std::function<Move(const Position&)>& defence) {
  std::vector<Move> line{plan.moves.front()};
  for (Task task = task_for(plan); goal_reached(position, line.back()) > plan.goal;) {
    position = position.after(line.back());
    line.push_back(defence(position));
    if (position.is_conversion(line.back())) break;
    position = position.after(line.back());
    std::optional<Move> next;
    for (task.length = 1; !next; ++task.length) next = forcing_move(position, task);
    line.push_back(*next);
  }
  return line;
}

bool ForcingSearch::covers(const Position& position) {
  for (std::uint8_t length = 1; length <= longest_lookahead; ++length) {
    for (std::size_t regime = 0; regime < regimes().size(); ++regime) {
      const auto goals = regimes()[regime].goals | std::views::reverse;
      const auto goal =
          std::ranges::find_if(goals, [&](GoalNumber one) { return lookahead_of(one) >= length; });
      if (goal != goals.end() &&
          can_force(position, key_for(position),
                    {.goal = *goal, .regime = static_cast<std::uint8_t>(regime), .length = length}))
        return true;
    }
  }
  return false;
}

}  // namespace endlore
