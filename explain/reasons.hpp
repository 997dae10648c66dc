#pragma once

#include <functional>
#include <string>
#include <vector>

#include "explain/worded_book.hpp"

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
  /// For a test: its feature and, unless it denies a name, the values that the text allows.
  std::optional<std::size_t> feature{};
  std::optional<Interval> values{};
  /// For a concept that holds.
  std::optional<std::size_t> mention{};
};

/// Why the rules give an example its class.
std::vector<Reason> reasons_for_class(const WordedBook& book, const Measure& measure);

/// Why a book about an ending gives a position its class, with the wording turned if its colours are the
/// other way round.
std::vector<Reason> reasons_for_class(const WordedBook& book, const EndingBook& chess,
                                      const Position& position);

/// The same without the cases that do not apply, unless none does.
std::vector<Reason> deciding_reasons(const WordedBook& book, const Position& position);

}  // namespace endlore
