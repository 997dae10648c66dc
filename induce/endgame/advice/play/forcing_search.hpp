#pragma once

#include <functional>

#include "induce/endgame/advice/model/adviser.hpp"
#include "solver/retro/sets/buffer.hpp"
#include "solver/retro/sets/layout.hpp"

namespace endlore {

inline constexpr std::size_t usual_search_bytes = std::size_t{256} << 20;

/// Follows advice as a player would: by looking ahead from the one position. It remembers what it has seen,
/// so later moves of a game come more quickly. One to a thread.
class ForcingSearch : public Adviser {
 public:
  /// The pool gives the advisers for what follows a conversion.
  ForcingSearch(EndingBook book, AdviserPool& pool, std::size_t most_bytes = usual_search_bytes);
  static AdviserPool pool(std::size_t most_bytes = usual_search_bytes);
  static std::unique_ptr<ForcingSearch> of(EndingBook book, std::size_t most_bytes = usual_search_bytes);

  std::optional<Plan> plan_for(const Position& position) override;
  bool covers(const Position& position) override;

  Attempt try_for(const Position& position, const SearchLimits& limits) override {
    return try_by(position, std::nullopt, limits);
  }

  /// The same by one first move, if it is given.
  Attempt try_by(const Position& position, std::optional<Move> first, const SearchLimits& limits);

  /// From the plan's first move until its rank or a lower one is met, against the replies of `defence`.
  std::vector<Move> line_for(Position position, const Plan& plan,
                             const std::function<Move(const Position&)>& defence);

 private:
  /// Numbers a position, from 1.
  using Key = std::uint32_t;

  /// To force this rank or a lower one within so many moves.
  struct Task {
    Rank rank = 0;
    std::uint8_t regime = 0;
    std::uint8_t length = 0;
  };

  /// What is known of one position. All zero bits are nothing.
  struct Memo {
    Key key = 0;
    /// One more than `Judge::rank_of`, where the defender is to move.
    std::uint32_t rank = 0;
    Task possible;
    Task impossible;
  };

  struct Branch {
    Move move;
    /// Of the position after it, or 0 for a conversion or a double step that allows a capture en passant.
    Key key = 0;
    /// The highest is tried first.
    int promise = 0;
  };
  using Branches = std::vector<Branch>;

  Task task_for(const Plan& plan) const;
  /// The lowest rank that a move reaches.
  Rank rank_reached(const Position& position, Move move);
  Key key_for(const Position& position) const;
  Memo* place_of(Key key);
  Memo& memo_of(Key key);
  Rank rank_of(const Position& position, Memo& memo);
  static std::optional<Rank> recall(const Memo& memo, Task task);
  Rank remember(Key key, Task task, Rank forced);
  void be_interrupted_by(const Interrupt* interrupt);

  Branch branch_for(const Position& position, Move move) const;
  Branches branches_of(const Position& position);

  // Each of these gives a rank that can be forced and is no higher than the task's, or else `no_goal`.
  std::pair<Rank, Move> forcing_move(const Position& position, Task task);
  Rank forced_from(const Position& position, Key key, Task task);
  Rank forced_by(const Position& position, const Branch& branch, Task task);
  Rank forced_after_any_reply(const Position& position, Task task);

  Layout layout_;
  Judge judge_;
  Buffer<Memo> memos_;
  const Interrupt* interrupt_ = nullptr;
  std::uint32_t nodes_ = 0;
};

}  // namespace endlore
