#pragma once

#include "explain/books/goal_words.hpp"
#include "explain/moves/case.hpp"
#include "induce/endgame/advice/play/forcing_search.hpp"

namespace endlore {

/// A goal of proved advice that a move forces.
struct Aim {
  Plan plan;
  ShownLine shown;
  /// For a player, and as the book has it.
  std::string goal;
  std::string title;
  std::optional<StageWords> stage;
  /// The look-ahead was not cut short.
  bool is_lowest = false;

  bool is_as_good_as(const Aim& other) const {
    return std::pair(plan.rank, plan.length) <= std::pair(other.plan.rank, other.plan.length);
  }
  Move move() const { return shown.line.moves.front(); }
};

/// Proved advice, seen from the side to move in one position.
class Counsel {
 public:
  Counsel(const Case& one, const EndingBook& book)
      : one_(one), is_swapped_(one.mover() != book.player()), search_(ForcingSearch::of(book)) {}

  /// The lowest goal that is found, by this first move or by any.
  std::optional<Aim> aim(std::optional<Move> first);
  /// Whether the move by itself betters the measure of the plan's goal.
  bool gains_on(const Plan& plan, Move move) const;

 private:
  Move turned(Move move) const { return is_swapped_ ? with_colors_swapped(move) : move; }
  Position turned(const Position& position) const {
    return is_swapped_ ? position.with_colors_swapped() : position;
  }

  const Case& one_;
  bool is_swapped_;
  std::unique_ptr<ForcingSearch> search_;
};

}  // namespace endlore
