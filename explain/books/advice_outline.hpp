#pragma once

#include "explain/books/findings.hpp"
#include "explain/books/outline.hpp"
#include "explain/text/diagram.hpp"
#include "induce/endgame/advice/proof/proof.hpp"
#include "solver/base/title.hpp"

namespace endlore {

/// The method, and then each goal with its diagram. It has no glossary yet.
Outline outline_of_advice(const WordedBook& worded);

struct GoalTitle {
  GoalNumber number = 0;
  /// Goal 0 has no name.
  Title title;
  /// Goal 0 hands over to no other ending.
  bool is_only_mate = false;

  /// As in "goal 3 (CONFINED): the black king is confined".
  std::string in_full() const;

  /// As in "a position in which the black king is confined".
  std::string for_players() const;
};

/// `is_swapped` if the other side has the winner's men.
GoalTitle goal_title(const EndingBook& book, GoalNumber goal, bool is_swapped = false);

/// What a book of advice says of itself.
Findings findings_of_advice(const EndingBook& book, std::string_view book_name);

/// What a fresh proof found, with a game that shows it.
std::string to_text(const EndingBook& book, const Proof& proof, Ink ink);

}  // namespace endlore
