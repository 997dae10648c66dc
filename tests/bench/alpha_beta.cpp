// What `endlore plan` is measured against: iterative deepening over all moves, with a table of the positions
// seen. It has the planner's theorems, order of moves and limit. It reads a position from each line, and
// prints the result and nodes.
#include <fmt/core.h>

#include <iostream>
#include <map>

#include "induce/plans/instinct.hpp"
#include "induce/plans/theorems.hpp"
#include "solver/chess/game.hpp"
#include "solver/chess/notation/fen.hpp"
#include "solver/search/mate.hpp"

namespace endlore {
namespace {

/// With three results, each search has a null window: does a side win, or at least not lose?
class AlphaBeta {
 public:
  std::string_view result_of(const Position& position) {
    const Color mover = position.turn();
    try {
      for (int plies = 1; plies < 200; ++plies) {
        if (forces(position, mover, true, plies)) return "win";
        if (forces(position, ~mover, true, plies)) return "loss";
        if (forces(position, mover, false, plies) && forces(position, ~mover, false, plies)) return "draw";
      }
    } catch (const SearchBudget::Spent&) {
      return "unknown";
    }
    return "unknown";
  }

  std::uint64_t nodes() const { return budget_.nodes(); }

 private:
  struct Bounds {
    int too_few = 0;
    bool is_forced = false;
  };

  bool forces(const Position& position, Color side, bool is_to_win, int plies) {
    if (theorem_of_win(position, side)) return true;
    if (theorem_of_win(position, ~side)) return false;
    if (theorem_of_safety(position, is_to_win ? ~side : side)) return !is_to_win;
    Bounds& bounds = known_[{identity_of(position), side, is_to_win}];
    if (bounds.is_forced || plies <= bounds.too_few) return bounds.is_forced;
    budget_.take_node();
    std::vector<std::pair<int, Move>> moves;
    for (const Move move : position.legal_moves()) moves.emplace_back(-appeal_of(position, move), move);
    std::ranges::stable_sort(moves, {}, &std::pair<int, Move>::first);
    const auto works = [&](const auto& one) {
      return forces(position.after(one.second), side, is_to_win, plies - 1);
    };
    const bool is_forced =
        position.turn() == side ? std::ranges::any_of(moves, works) : std::ranges::all_of(moves, works);
    bounds = {std::max(bounds.too_few, plies), bounds.is_forced || is_forced};
    return is_forced;
  }

  SearchBudget budget_{{.most_nodes = 300'000}};
  std::map<std::tuple<Identity, Color, bool>, Bounds> known_;
};

}  // namespace
}  // namespace endlore

int main() {
  for (std::string line; std::getline(std::cin, line);) {
    endlore::AlphaBeta search;
    const std::string_view result = search.result_of(endlore::parse_position(line));
    fmt::print("{} {}\n", result, search.nodes());
  }
}
