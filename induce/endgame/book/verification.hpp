#pragma once

#include <functional>

#include "induce/endgame/book/ending_book.hpp"
#include "solver/query/critical.hpp"

namespace endlore {

/// A position that the rules alone get wrong.
struct Counterexample {
  PositionKey position;
  std::size_t actual = 0;
  std::size_t predicted = 0;
  bool is_put_right_by_exception = false;
};

inline constexpr int usual_sample = 300'000;

/// Rules are learned from one sample, and checked on another.
enum SampleSeed : std::uint8_t { ToLearnFrom = 1, ToCheckOn = 2 };

/// A sample if a size is given or the census is vast, and otherwise all of it.
Census sample_or_all(const Census& census, std::optional<int> size, SampleSeed seed);

/// The positions that a book of results or of phases is about, and perhaps others. If the book was checked
/// on a sample, it is that one.
Census census_for(Tablebase& tablebase, const EndingBook& book);

/// The class that a position with this value should have, if the book is about it. Safe from several threads.
using Truth = std::function<std::optional<std::size_t>(const Position&, Value)>;

/// For a book of results or of depths, which must outlive it.
inline Truth truth_by_value(const EndingBook& book) {
  return std::bind_front(&EndingBook::true_class, &book);
}

/// Applies the book to every position of its domain, and trusts nothing that it says about itself.
/// Counterexamples always come in the same order. For a book of results it finds the census's critical
/// positions, unless it is given them or the census is a sample.
rules::Verification verify(
    const EndingBook& book, const Census& census, const Truth& truth_of,
    const std::function<void(const Counterexample&)>& take = [](const Counterexample&) {},
    const CriticalPositions* critical = nullptr);

/// Whether the book is right everywhere, or else wrong exactly as often as it says.
bool keeps_its_word(const rules::Book& book, const rules::Verification& found);

}  // namespace endlore
