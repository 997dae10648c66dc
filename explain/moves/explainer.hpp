#pragma once

#include "explain/moves/case.hpp"
#include "explain/moves/explanation.hpp"
#include "solver/probe/referee.hpp"

namespace endlore {

/// Says why a position has its value, and why a move is right or wrong. Every statement is computed. One to a
/// thread.
class Explainer {
 public:
  /// Both must outlive this.
  Explainer(Tablebase& tablebase, Referee& referee, std::vector<EndingBook> own_books = {})
      : tablebase_(tablebase), referee_(referee), books_(std::move(own_books)) {}

  /// Without a move, it explains a best one.
  Explanation explain(const Position& position, std::optional<Move> move);

  /// For a move that spoils the result: only why it does, in one paragraph and without lines.
  std::string fault_of(const Position& position, Move move);

  /// It must not outlive this.
  Case case_of(const Position& position);
  Bookshelf& books() { return books_; }

 private:
  Tablebase& tablebase_;
  Referee& referee_;
  Bookshelf books_;
};

std::string to_text(const Explanation& explanation);

}  // namespace endlore
