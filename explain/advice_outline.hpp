#pragma once

#include "explain/diagram.hpp"
#include "explain/findings.hpp"
#include "explain/outline.hpp"
#include "induce/endgame/advice/proof.hpp"

namespace endlore {

/// The method, and then each goal with its diagram. It has no glossary yet.
Outline outline_of_advice(const WordedBook& worded);

/// As in "goal 3 (CONFINED): the black king is too confined".
std::string describe_goal(const EndingBook& book, GoalNumber goal);

/// What a book of advice says of itself.
Findings findings_of_advice(const EndingBook& book, std::string_view book_name);

/// What a fresh proof found, with a game that shows it.
std::string to_text(const EndingBook& book, const Proof& proof, Ink ink);

}  // namespace endlore
