#pragma once

#include <functional>

#include "induce/endgame/result_book.hpp"
#include "solver/store/census.hpp"

namespace endlore {

/// A position that the rules alone get wrong.
struct Counterexample {
  PositionKey position;
  std::size_t actual = 0;
  std::size_t predicted = 0;
  bool is_put_right_by_exception = false;
};

/// Applies the book to every position of its domain, and trusts nothing that it says about itself.
/// Counterexamples always come in the same order.
rules::Verification verify(
    const ResultBook& book, const Census& census,
    const std::function<void(const Counterexample&)>& take = [](const Counterexample&) {});

/// Whether the book is right everywhere, or else wrong exactly as often as it says.
bool keeps_its_word(const rules::Book& book, const rules::Verification& found);

}  // namespace endlore
