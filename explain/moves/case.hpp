#pragma once

// The parts of an explanation, and what they share.

#include "explain/books/bookshelf.hpp"
#include "explain/moves/explanation.hpp"
#include "solver/chess/dead_position.hpp"
#include "solver/probe/oracle.hpp"

namespace endlore {

/// A position that is being explained.
struct Case {
  Case(const Position& given, Oracle& judge, Bookshelf& shelf)
      : position(given),
        oracle(judge),
        books(shelf),
        value(judge.value(given)),
        moves(rated_moves(judge, given)) {}

  Color mover() const { return position.turn(); }
  /// For a position that is not drawn.
  Color winner() const { return value.result() == Result::Win ? mover() : ~mover(); }
  std::string name(Move move) const { return to_san(position, move); }
  const RatedMove& rating(Move move) const { return *std::ranges::find(moves, move, &RatedMove::move); }

  Position position;
  Oracle& oracle;
  Bookshelf& books;
  Value value;
  /// Best first.
  std::vector<RatedMove> moves;
};

/// As in "White wins" or "it is a draw", given the value for the side to move.
std::string outcome_of(const Position& position, Value value);

/// Best play after a first move, for a few moves or until the material has changed and settled.
Line best_play(Oracle& oracle, const Position& position, Move first, std::size_t most_plies);

/// As in ", and it is stalemate.", if the line changes the material or ends in a draw. Otherwise empty.
std::string upshot_of(const Line& line, Color side);

/// The other side would keep its result if it could pass.
bool puts_in_zugzwang(const Case& one, Move move);

/// Of the best moves, the one with the most to show.
Move clearest_best_move(const Position& position, const std::vector<RatedMove>& moves);

/// Why the position has its result: by a book if there is one, and else by what tells it from its neighbours.
void add_grounds(const Case& one, Explanation& explanation);
void add_phase(const Case& one, Explanation& explanation);

/// The verdict on a move that keeps the result, with its idea and its line. By default it chooses a good one.
void add_sound_move(const Case& one, std::optional<Move> asked, bool shows_lines, Explanation& explanation);
/// The same for one that spoils it.
void add_spoiling_move(const Case& one, Move move, bool shows_lines, Explanation& explanation);
/// Why it spoils it, for a note beside the right move, which thus needs no praise.
std::string brief_fault_of(const Case& one, Move move);
/// A plain fact that is true after it, and not after the right move. Empty if none is found.
std::string harm_done_by(const Case& one, Move move);

}  // namespace endlore
