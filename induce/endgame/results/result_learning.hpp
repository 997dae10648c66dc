#pragma once

#include <optional>

#include "induce/endgame/book/ending_book.hpp"
#include "solver/store/tablebase.hpp"

namespace endlore {

inline constexpr int readable_conditions = 100;
inline constexpr int exact_conditions = 200;
inline constexpr int usual_effort = 2;
inline constexpr std::size_t most_listed_exceptions = 1'000'000;

struct LearningOptions {
  /// By default `readable_conditions`, or `exact_conditions` for an exact book.
  std::optional<int> most_conditions = std::nullopt;
  /// Every rule that saves more positions than it has conditions is kept, and what is still wrong is listed.
  bool is_exact = false;
  /// Attribute tests that narrow the domain.
  std::string where{};
  /// As `framework_for` takes it.
  std::optional<std::string> structure = std::nullopt;
  /// How long the structured learner searches. By default `usual_effort`.
  std::optional<int> effort = std::nullopt;
  /// Learn from about so many positions, and check on as many others. By default only a vast domain is
  /// sampled.
  std::optional<int> sample = std::nullopt;
  Definitions definitions{};
};

/// Solves the ending if need be, induces rules for its results, and checks them on every position, or on a
/// sample. The same request always gives the same book.
EndingBook learn_results(Tablebase& tablebase, const Domain& whole, const LearningOptions& options);

}  // namespace endlore
