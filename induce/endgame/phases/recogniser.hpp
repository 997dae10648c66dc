#pragma once

#include "induce/endgame/book/verification.hpp"
#include "induce/endgame/phases/described_wins.hpp"

namespace endlore {

/// About how many wins the rules for phases are learned from.
inline constexpr double recognisers_window = 170'000;

/// How some wins fall into phases.
struct Partition {
  /// For each phase, a sentence that says so.
  std::vector<std::string> sentences{};
  /// For each win.
  std::vector<std::size_t> labels{};
  int most_conditions = 0;
  std::string_view word_for_one = "phase";
};

/// Rules that tell the phases apart. Its classes are 1, 2 and so on.
rules::Book recogniser_for(const Partition& partition, const DescribedWins& described,
                           const Vocabulary& vocabulary, const Progress& report);

/// The rules of the book, with diagrams from among the wins, and with what a check on all wins finds.
rules::Book checked_recogniser(const EndingBook& book, const DescribedWins& described, Tablebase& tablebase,
                               const Truth& truth);

}  // namespace endlore
