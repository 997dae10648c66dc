#include "induce/endgame/advice/forcing_search.hpp"

#include <bit>
#include <ranges>

namespace endlore {
namespace {

struct Interrupted : std::exception {};

constexpr std::size_t most_memos = std::size_t{1} << 24;

}  // namespace

ForcingSearch::ForcingSearch(EndingBook advice_book)
    : Adviser(std::move(advice_book), [](EndingBook next_book) { return std::make_unique<ForcingSearch>(std::move(next_book)); }),
      layout_(book().domain().material()),
      judge_(book()),
      memos_(std::min(most_memos, std::bit_ceil(2 * layout_.slices() * layout_.slice_size()))) {}

// Up to four men, every position has a memo of its own.
ForcingSearch::Memo& ForcingSearch::memo_of(const Position& position) {
  const std::uint64_t key =
      layout_.index_of(position.board()) + (position.turn() * layout_.slices() * layout_.slice_size());
  Memo& memo = memos_.data()[(key + (key / most_memos * 0x9E3779B1)) & (memos_.size() - 1)];
  if (memo.key != key + 1) memo = {.key = static_cast<std::uint32_t>(key + 1), .possible = {}, .impossible = {}};
  return memo;
}

GoalNumber ForcingSearch::goal_of(const Position& position, Memo& memo) {
  if (memo.goal == 0) memo.goal = judge_.goal_of(position) + 1;
  return static_cast<GoalNumber>(memo.goal - 1);
}

GoalNumber ForcingSearch::goal_reached(const Position& position, Move move) {
  const Position after = position.after(move);
  if (position.is_conversion(move)) return is_handed_over(after) ? 0 : no_goal;
  return judge_.goal_reached({.before = position, .move = move, .after = after}, goal_of(after, memo_of(after)));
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

bool ForcingSearch::remember(const Position& position, Task task, bool is_possible) {
  Memo& memo = memo_of(position);
  (is_possible ? memo.possible : memo.impossible) = task;
  return is_possible;
}

std::optional<Move> ForcingSearch::forcing_move(const Position& position, Task task) {
  if (++nodes_ % 256 == 0 && interrupt_ != nullptr && (*interrupt_)()) throw Interrupted();
  const MoveList moves = position.legal_moves();
  const Move* const found =
      std::ranges::find_if(moves, [&](Move move) { return move_forces(position, move, task); });
  return found == moves.end() ? std::nullopt : std::optional(*found);
}

bool ForcingSearch::can_force(const Position& position, Task task) {
  if (const std::optional<bool> known = recall(memo_of(position), task)) return *known;
  return remember(position, task, forcing_move(position, task).has_value());
}

bool ForcingSearch::move_forces(const Position& position, Move move, Task task) {
  const Position after = position.after(move);
  if (position.is_conversion(move)) return is_handed_over(after);
  const Step step{.before = position, .move = move, .after = after};
  Memo& memo = memo_of(after);
  const GoalNumber reached = judge_.goal_reached(step, goal_of(after, memo));
  if (reached <= task.goal) return true;
  if (--task.length == 0 || reached == holding_broken) return false;
  if (const Goal* const terms = regimes()[task.regime].terms; terms != nullptr && !judge_.keeps_terms(*terms, step))
    return false;
  if (const std::optional<bool> known = recall(memo, task)) return *known;
  return remember(after, task, cannot_escape(after, task));
}

// The tree stays small if the defender escapes into positions that were seen before, or else in a way that
// has served before.
bool ForcingSearch::cannot_escape(const Position& position, Task task) {
  const MoveList replies = position.legal_moves();
  std::vector<std::pair<std::uint64_t, Move>> open;
  open.reserve(replies.size());
  for (const Move reply : replies) {
    const Position after = position.after(reply);
    if (position.is_conversion(reply)) {
      if (!is_handed_over(after)) return false;
      continue;
    }
    const Memo& memo = memo_of(after);
    const std::optional<bool> known = recall(memo, task);
    if (known == false) return false;
    if (!known) open.emplace_back((std::uint64_t{memo.impossible.length} << 32) + escapes_[reply.from][reply.to], reply);
  }
  std::ranges::stable_sort(open, std::greater(), &std::pair<std::uint64_t, Move>::first);
  for (const Move reply : open | std::views::values) {
    if (can_force(position.after(reply), task)) continue;
    escapes_[reply.from][reply.to] += task.length;
    return false;
  }
  return !replies.empty();
}

ForcingSearch::Attempt ForcingSearch::try_for(const Position& position, const Interrupt& interrupt) {
  Attempt attempt;
  Task best{.goal = no_goal};
  interrupt_ = &interrupt;
  try {
    for (std::uint8_t length = 1; length <= longest_lookahead; ++length) {
      for (std::size_t regime = 0; regime < regimes().size(); ++regime) {
        for (const GoalNumber goal : regimes()[regime].goals | std::views::reverse) {
          if (goal >= best.goal || lookahead_of(goal) < length) continue;
          const Task task{.goal = goal, .regime = static_cast<std::uint8_t>(regime), .length = length};
          const std::optional<Move> move = forcing_move(position, task);
          if (!move) break;
          best = task;
          attempt.plan = {.goal = goal, .length = length, .moves = {*move}};
        }
      }
    }
    if (attempt.plan) {
      std::vector<Move> moves;
      std::ranges::copy_if(position.legal_moves(), std::back_inserter(moves),
                           [&](Move move) { return move_forces(position, move, best); });
      attempt.plan->moves = moves;
    }
  } catch (const Interrupted&) {
    attempt.is_finished = false;
  }
  interrupt_ = nullptr;
  return attempt;
}

std::optional<Plan> ForcingSearch::plan_for(const Position& position) {
  return try_for(position, [] { return false; }).plan;
}

bool ForcingSearch::covers(const Position& position) {
  for (std::uint8_t length = 1; length <= longest_lookahead; ++length) {
    for (std::size_t regime = 0; regime < regimes().size(); ++regime) {
      const auto goals = regimes()[regime].goals | std::views::reverse;
      const auto goal = std::ranges::find_if(goals, [&](GoalNumber one) { return lookahead_of(one) >= length; });
      if (goal != goals.end() &&
          can_force(position, {.goal = *goal, .regime = static_cast<std::uint8_t>(regime), .length = length}))
        return true;
    }
  }
  return false;
}

}  // namespace endlore
