#pragma once

// The parts of an explanation, and what they share.

#include "explain/books/bookshelf.hpp"
#include "explain/moves/best_play.hpp"
#include "explain/moves/explanation.hpp"
#include "solver/chess/dead_position.hpp"

namespace endlore {

/// A game that is being explained, with its moves in the order for people.
struct Case : Ruling {
  Case(Referee& judge, const Game& given, Metric wanted, Bookshelf& shelf)
      : Ruling(ranked(judge, given, wanted)),
        referee(judge),
        oracle(judge.oracle_for(given.position())),
        books(shelf) {}

  std::string name(Move move) const { return to_san(position(), move); }
  Ruling after(Move move) const { return ranked_after(referee, *this, move); }
  Line line_from(Move first) const { return best_play(referee, *this, first); }
  /// Null if there is none, or if no table has the position.
  const WordedBook* book(Target target, Color side) const {
    return is_in_tables ? books.find(target, position(), side) : nullptr;
  }

  Referee& referee;
  /// The table's values.
  Oracle& oracle;
  Bookshelf& books;
};

/// As in "White wins" or "it is a draw", given the result for the side to move.
std::string outcome_of(const Position& position, Result result);

/// The other side would keep its result if it could pass.
bool puts_in_zugzwang(const Case& one, Move move);

/// Why the position has its result: by a book if there is one, and else by what tells it from its neighbours.
void add_grounds(const Case& one, Explanation& explanation);
void add_phase(const Case& one, Explanation& explanation);

/// The verdict on a move that keeps what is at stake, with its idea and its line. By default it takes the
/// best.
void add_sound_move(const Case& one, std::optional<Move> asked, bool shows_lines, Explanation& explanation);
/// The same for one of the side that the table has as lost.
void add_resistance(const Case& one, Move move, bool shows_lines, Explanation& explanation);
/// The same for one that spoils it.
void add_spoiling_move(const Case& one, Move move, bool shows_lines, Explanation& explanation);
/// Why it spoils it, for a note beside the right move, which thus needs no praise.
std::string brief_fault_of(const Case& one, Move move);
/// A plain fact that is true after it, and not after the right move. Empty if none is found.
std::string harm_done_by(const Case& one, Move move);

}  // namespace endlore
