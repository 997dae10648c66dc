#pragma once

#include "explain/moves/case.hpp"
#include "explain/moves/explanation.hpp"
#include "solver/probe/referee.hpp"

namespace endlore {

/// Says why a position has its value, and why a move is right or wrong. Every statement is computed. One to a
/// thread.
class Explainer {
 public:
  /// The referee must outlive this.
  explicit Explainer(Referee& referee, Bookshelf books = Bookshelf())
      : referee_(referee), books_(std::move(books)) {}

  /// Without a move, it explains the best one. With `cites_books` it adds their own reasoning.
  Explanation explain(const Game& game, std::optional<Move> move, bool cites_books = false);

  /// It must not outlive this. Throws InputError if castling or the number of men leaves the value unknown.
  Case case_of(const Game& game, Metric pace = Metric::Dtm);
  Referee& referee() { return referee_; }
  Bookshelf& books() { return books_; }

 private:
  Referee& referee_;
  Bookshelf books_;
};

/// For a move that spoils the result: only why it does, in one paragraph and without lines.
std::string fault_of(const Case& one, Move move);

/// Throws InputError if the move leads to no table.
void require_known(const Case& one, Move move);

std::string to_text(const Explanation& explanation);

}  // namespace endlore
