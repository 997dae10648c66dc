#pragma once

#include "explain/moves/case.hpp"

namespace endlore {

/// As in "Gives check and attacks the rook on d5.". Empty if nothing shows.
std::string caption_of(const Position& position, Move move);

/// One short sentence, for a list of all the moves.
std::string reason_for(const Case& one, Move move);

/// The verdict on a move in a game. It shows a line only if the move spoils the result.
Explanation verdict_on(const Case& one, Move move);

/// The value, the rules that decide it, and what the given best move does. It makes no search.
std::string brief_of(const Position& position, Metric metric, Value value, std::optional<Move> best,
                     Bookshelf& books);

struct Hint {
  /// The idea, the man, and the move.
  std::array<std::string, 3> steps;
  Move move;
};

/// For a position that has a legal move.
Hint hint_for(const Case& one);

// The same in a drill that has an objective, which the table's best moves need not serve.
Hint hint_towards(const Case& one, const Objective& objective, Move move);
Explanation verdict_in_a_drill(const Case& one, Move move);

}  // namespace endlore
