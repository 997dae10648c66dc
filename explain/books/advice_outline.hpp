#pragma once

#include "explain/books/findings.hpp"
#include "explain/books/outline.hpp"
#include "explain/text/diagram.hpp"
#include "induce/endgame/advice/proof/proof.hpp"

namespace endlore {

/// The method in its stages, and then the fine print: each goal with its example. It has no glossary yet.
Outline outline_of_advice(const WordedBook& worded);

/// What a book of advice says of itself.
Findings findings_of_advice(const EndingBook& book, std::string_view book_name);

/// What a fresh proof found, with a game that shows it.
std::string to_text(const EndingBook& book, const Proof& proof, Ink ink);

/// The rules in full, after a section that says how they are played.
void add_fine_print(const WordedBook& worded, Section opening, Outline& outline);

}  // namespace endlore
