#pragma once

#include <span>
#include <vector>

#include "induce/endgame/book/verification.hpp"
#include "induce/rules/examples/dataset.hpp"

namespace endlore {

inline constexpr std::uint64_t readable_window = 170'000;
inline constexpr std::uint64_t exact_window = 400'000;

/// Quinlan's window: the positions that rules are learned from, each with all its attributes.
class Window {
 public:
  /// Starts as a sample of about `size` positions, or as the whole domain if that is no larger. The sample is
  /// even, unless it is told the critical positions, and so favours those.
  /// If some attributes are listed, in rising order, the others are left at their lowest values. Throws
  /// InputError if the domain is empty.
  Window(const Census& census, Vocabulary vocabulary, std::uint64_t size,
         std::vector<std::size_t> measured = {}, const CriticalPositions* critical = nullptr);

  const Vocabulary& vocabulary() const { return vocabulary_; }
  const rules::Dataset& examples() const { return all_.examples; }
  /// In the order of the examples.
  std::span<const PositionKey> positions() const { return all_.positions; }
  std::uint64_t domain_size() const { return domain_size_; }

  void add(std::span<const Counterexample> counterexamples);

 private:
  struct Described {
    rules::Dataset examples;
    std::vector<PositionKey> positions{};
  };

  void describe(const Position& position, std::size_t label, Described& into) const;

  Vocabulary vocabulary_;
  std::vector<std::size_t> measured_;
  std::uint64_t domain_size_;
  Described all_;
};

}  // namespace endlore
