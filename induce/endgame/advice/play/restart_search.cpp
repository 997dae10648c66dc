#include "induce/endgame/advice/play/restart_search.hpp"

#include <limits>
#include <map>

namespace endlore {
namespace {

constexpr int most_restart_nodes = 400'000;

class RestartSearch {
 public:
  struct GivenUp : std::exception {};

  RestartSearch(Adviser& adviser, const Game& game, const Interrupt& interrupt)
      : adviser_(adviser), game_(game), interrupt_(interrupt) {}

  std::optional<Move> forcing_move(const Position& position, int moves) {
    ++nodes_;
    if (nodes_ > most_restart_nodes || (nodes_ % nodes_between_interrupts == 0 && interrupt_()))
      throw GivenUp();
    for (const Move move : position.legal_moves()) {
      if (forces(position, move, moves)) return move;
    }
    return std::nullopt;
  }

 private:
  /// In moves.
  struct Bounds {
    int too_few = 0;
    int enough = std::numeric_limits<int>::max();
  };

  bool is_barred(const Position& position) const {
    return std::ranges::count(game_.stood_twice(), identity_of(position), identity_of) > 0;
  }

  bool forces(const Position& position, Move move, int moves) {
    const Position after = position.after(move);
    if (position.is_zeroing(move)) return stays_covered(adviser_, position, move);
    if (moves == 1) return after.is_checkmate();
    const MoveList replies = after.legal_moves();
    if (replies.empty() || is_barred(after)) return after.is_checkmate();
    return std::ranges::all_of(replies, [&](Move reply) {
      const Position next = after.after(reply);
      if (after.is_conversion(reply)) return adviser_.handover().accepts(next);
      if (after.is_zeroing(reply)) return adviser_.covers(next);
      return !is_barred(next) && can_force(next, moves - 1);
    });
  }

  bool can_force(const Position& position, int moves) {
    Bounds& bounds = known_[position.board()];
    if (moves <= bounds.too_few || moves >= bounds.enough) return moves >= bounds.enough;
    const bool can = forcing_move(position, moves).has_value();
    (can ? bounds.enough : bounds.too_few) = moves;
    return can;
  }

  Adviser& adviser_;
  const Game& game_;
  const Interrupt& interrupt_;
  int nodes_ = 0;
  /// With the winner to move.
  std::map<Board, Bounds> known_;
};

}  // namespace

bool stays_covered(Adviser& adviser, const Position& position, Move move) {
  const Position after = position.after(move);
  if (position.is_conversion(move)) return adviser.handover().accepts(after);
  if (!after.has_legal_move()) return after.in_check();
  return std::ranges::all_of(after.legal_moves(), [&](Move reply) {
    return after.is_conversion(reply) ? adviser.handover().accepts(after.after(reply))
                                      : adviser.covers(after.after(reply));
  });
}

std::optional<Restart> quickest_restart(Adviser& adviser, const Game& game, const Interrupt& interrupt) {
  constexpr int longest = 20;
  RestartSearch search(adviser, game, interrupt);
  try {
    for (int moves = 1; moves <= std::min(longest, game.moves_left(game.position().turn())); ++moves) {
      if (const std::optional<Move> move = search.forcing_move(game.position(), moves))
        return Restart{*move, moves};
    }
  } catch (const RestartSearch::GivenUp&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace endlore
