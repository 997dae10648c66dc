#pragma once

#include "explain/books/advice_outline.hpp"
#include "explain/moves/case.hpp"
#include "induce/endgame/advice/play/forcing_search.hpp"

namespace endlore {

/// A goal of proved advice that a move forces.
struct Aim {
  Plan plan;
  ShownLine shown;
  GoalTitle goal;
  /// The look-ahead was not cut short.
  bool is_lowest = false;

  Move move() const { return shown.line.moves.front(); }
};

/// Proved advice, seen from the winner of one position.
class Counsel {
 public:
  Counsel(const Case& one, const EndingBook& book)
      : one_(one), is_swapped_(one.mover() != book.winner()), search_(book) {}

  /// The lowest goal that is found, by this first move or by any.
  std::optional<Aim> aim(std::optional<Move> first);

 private:
  Move turned(Move move) const { return is_swapped_ ? with_colors_swapped(move) : move; }
  Position turned(const Position& position) const {
    return is_swapped_ ? position.with_colors_swapped() : position;
  }

  const Case& one_;
  bool is_swapped_;
  ForcingSearch search_;
};

}  // namespace endlore
