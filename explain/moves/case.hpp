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
  /// The text gives the books' own reasoning too, with their codes.
  bool cites_books = false;
};

/// The other side would keep its result if it could pass.
bool puts_in_zugzwang(const Case& one, Move move);

/// What the position's result rests on, as far as the paragraphs on a move have not said it.
void add_grounds(const Case& one, Explanation& explanation);

/// Finds the phase and, if the case cites books, gives their reasons for it and for the result.
void add_book_reasons(const Case& one, Explanation& explanation);

/// How a book of results tells the position after a wrong move from that after the best. Empty if none does.
std::string rule_broken_by(const Case& one, Move wrong);

/// The verdict on a move that keeps what is at stake, with its idea and its line. By default it takes the
/// best.
void add_sound_move(const Case& one, std::optional<Move> asked, bool shows_lines, Explanation& explanation);
/// The same for one of the side that the table has as lost.
void add_resistance(const Case& one, Move move, bool shows_lines, Explanation& explanation);
/// The same for one that spoils it.
void add_spoiling_move(const Case& one, Move move, bool shows_lines, Explanation& explanation);
/// Why it spoils it, for a note beside the right move, which thus needs no praise.
std::string brief_fault_of(const Case& one, Move move);
}  // namespace endlore
