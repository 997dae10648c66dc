#pragma once

#include <functional>
#include <string>
#include <vector>

#include "explain/books/worded_book.hpp"
#include "induce/endgame/advice/play/classification.hpp"

namespace endlore {

/// The value of each of a book's features in one example.
using Measure = std::function<int(std::size_t)>;

/// For a position of the domain. The book and the position must outlive the result.
Measure measure_of(const EndingBook& book, const Position& position);

/// The tests and concepts that make a body true or false, each as a sentence.
std::vector<std::string> facts_behind(const WordedBook& book, const rules::Body& body,
                                      const Measure& measure);

struct Reason {
  /// How many concepts it stands under.
  int depth = 0;
  std::string text;
  /// For a test: what the text says.
  std::optional<rules::Test> fact{};
  /// For a concept that holds.
  std::optional<std::size_t> mention{};
  /// Only in grounds.
  Bitboard squares = 0;

  /// With its squares.
  std::string in_full() const;
};

/// Why the rules give an example its class.
std::vector<Reason> reasons_for_class(const WordedBook& book, const Measure& measure);

/// Why a book about an ending gives a position its class, with the wording turned if its colours are the
/// other way round.
std::vector<Reason> reasons_for_class(const WordedBook& book, const Position& position);

/// The same without the cases that do not apply, unless none does.
std::vector<Reason> deciding_reasons(const WordedBook& book, const Position& position);

/// The same as an explanation gives them: with their squares, and without a first line that repeats the
/// class.
std::vector<Reason> grounds_for_class(const WordedBook& worded, const Position& position);

/// Why advice names these moves, which are for the position as it was given.
std::vector<Reason> reasons_for_plan(const EndingBook& book, const Position& position,
                                     const Classifier::Verdict& verdict);

/// As in " [a7 b8]". Empty for a long list, which is a region and says nothing in print.
std::string squares_in_brackets(Bitboard squares);

/// For advice, in a position that has no legal move.
std::vector<Reason> reasons_at_the_end(const EndingBook& book, const Position& position,
                                       std::vector<Reason> usual);

}  // namespace endlore
