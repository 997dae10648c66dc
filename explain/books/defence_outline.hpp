#pragma once

#include "explain/books/outline.hpp"
#include "induce/endgame/advice/proof/proof.hpp"

namespace endlore {

/// Its ideas, each with an order and boards, and then the fine print.
Outline outline_of_defence(const WordedBook& worded);

/// What the proof found.
std::string summary_of_defence(const EndingBook& book, const AdviceRecord& record);
/// The words before the line.
std::string fault_of_defence(const EndingBook& book, const Refutation& refutation);

}  // namespace endlore
